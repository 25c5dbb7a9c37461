// Views of structured text in which cells and array items are numbers of their own: `[1,200]` is two.
import type { DocumentFormat } from '../../contract/documents';
import { rewrite, unmapped, type MappedText } from '../../text/mapped-text';

const blank = (text: string) => '\t'.repeat(text.length);

function csvApart(text: string): string {
  const lines = text
    .slice(0, 20_000)
    .replace(/"[^"]*"/g, 'x')
    .split('\n', 10)
    .filter((line) => line.trim());
  if (lines.filter((line) => /[;\t]/.test(line)).length * 2 > lines.length) return text;
  const quotedCell = /((?<=^\ufeff?|, ?)"[^"]*(?:""[^"]*)*")/m;
  return text
    .split(quotedCell)
    .map((piece, index) => (index % 2 ? piece : piece.replaceAll(',', '\t')))
    .join('');
}

const jsonApart = (text: string) =>
  text.replace(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[^"]+/g, (piece) =>
    piece[0] === '"' ? piece : piece.replace(/[,[\]]/g, '\t'),
  );

/** Only in a flow collection does a comma separate; `price: 1,200` is one value. */
function yamlApart(text: string): string {
  let depth = 0;
  return text.replace(/(?<![\p{L}\d\\])(?:"[^"\n]*"|'[^'\n]*')|[[\]{},]/gu, (mark, offset: number) => {
    if (mark.length > 1) return mark;
    if ('[{'.includes(mark)) {
      if (!depth && !/(?:^|[:\n-])\s*$/.test(text.slice(Math.max(0, offset - 40), offset))) return mark;
      depth++;
    } else if (!depth) return mark;
    else if (mark !== ',') depth--;
    return '\t';
  });
}

/** In HTML, tags and styles are layout. In XML, attributes are data. */
function withoutLayout(text: string): string {
  const isXml = /^\s*<\?xml/.test(text) || !/<(?:html|body|div|p|table|h[1-6]|ul|span)\b/i.test(text);
  return text.replace(isXml ? /<\?[^<>]*>/g : /<style\b[^<]*|<[/!a-z][^<>]*>/gi, blank);
}

const ESCAPE = /\\(?:u([\da-fA-F]{4})|([nrtbf])|["\\/])/g;
const unescaped = (text: string) =>
  rewrite(unmapped(text), ESCAPE, ([escape, code, control]) =>
    code ? String.fromCharCode(parseInt(code, 16)) : control ? '\n' : escape[1]!,
  );

const APART: Record<string, (text: string) => string> = {
  csv: csvApart,
  json: jsonApart,
  yaml: yamlApart,
  yml: yamlApart,
};
const DATA_BLOCK = /(?<=^ {0,8}```(csv|json|ya?ml)\r?\n)[^`]+/gm;

export function cellsApart(text: string, format: DocumentFormat | undefined): MappedText {
  switch (format) {
    case 'csv':
      return unmapped(csvApart(text));
    case 'json':
      return unescaped(jsonApart(text));
    case 'yaml':
      return unescaped(yamlApart(text));
    case 'markup':
      return unmapped(withoutLayout(text));
    default:
      if (!text.includes('```')) return unmapped(text);
      return unmapped(text.replace(DATA_BLOCK, (block, language: string) => APART[language]!(block)));
  }
}
