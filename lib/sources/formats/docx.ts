import { unzipSync, zipSync } from 'fflate';
import mammoth from 'mammoth';
import { asCell, plainLines, raised, type Extracted } from './extracted';

/** The part of mammoth's document tree that holds text. */
interface Element {
  type: string;
  value?: string;
  children?: Element[];
  verticalAlignment?: string;
  isStrikethrough?: boolean;
}
interface WordDocument extends Element {
  notes: { resolve(reference: Element): { body: Element[] } | null };
}

/** mammoth drops the elements that it does not know, with their text. These become ones that it reads. */
const STAND_INS: [RegExp, string][] = [
  [/(?<=<\/?)(?:w:fldSimple|w:dir|w:bdo|m:oMathPara)(?=[\s/>])/g, 'w:smartTag'],
  [/<w:ptab(?=[\s/>])(?=[^>]*\/>)/g, '<w:tab'],
  [/<w:cr ?\/>/g, '<w:br/>'],
  [/(?=<m:oMath[\s>])/g, '<w:r><w:t>[an equation, not read]</w:t></w:r>'],
];

function withStandIns(bytes: Uint8Array): Buffer {
  const parts = unzipSync(bytes, { filter: ({ name }) => /\.(?:xml|rels)$/.test(name) });
  for (const [name, part] of Object.entries(parts)) {
    // Latin-1 keeps every byte as it is.
    const xml = STAND_INS.reduce((text, [from, to]) => text.replace(from, to), Buffer.from(part).toString('latin1'));
    parts[name] = Buffer.from(xml, 'latin1');
  }
  return Buffer.from(zipSync(parts, { level: 0 }));
}

function formatted({ verticalAlignment, isStrikethrough }: Element, text: string): string {
  const shown = verticalAlignment === 'superscript' ? raised(text) : text;
  return isStrikethrough && shown ? `~~${shown}~~` : shown;
}

/** A line for each paragraph and table row, then the footnotes. */
function textOf(document: WordDocument): string {
  const notes: Element[] = [];
  function write(element: Element): string {
    const parts = element.children?.map(write) ?? [];
    switch (element.type) {
      case 'text':
        return element.value ?? '';
      case 'tab':
        return '\t';
      case 'break':
        return '\n';
      case 'run':
        return formatted(element, parts.join(''));
      case 'paragraph':
        return `${parts.join('').replaceAll('~~~~', '')}\n`;
      case 'tableRow':
        return `${parts.map(asCell).join('\t')}\n`;
      case 'noteReference':
        notes.push(...(document.notes.resolve(element)?.body ?? []));
        return '';
      default:
        return parts.join('');
    }
  }
  const body = write(document);
  return body + notes.map(write).join('');
}

export async function readDocx(bytes: Uint8Array): Promise<Extracted> {
  let text = '';
  // mammoth's own plain text loses the rows of tables, so take its tree and leave it nothing to convert.
  const transformDocument = (document: WordDocument) => {
    text = textOf(document);
    return { ...document, children: [] };
  };
  await mammoth.convertToHtml({ buffer: withStandIns(bytes) }, { transformDocument });
  return plainLines(text);
}
