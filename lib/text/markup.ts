// Takes Markdown's inline marks out of a text in linear time, which a full parser does not promise.
import { applyEdits, rewrite, type Edit, type MappedText } from './mapped-text';
import { isLiteralMark, isUnderscoredName, isWordCharacter, withEscapesOnly } from './markdown/literals';

const MARK = /\\[!-/:-@[-`{-~]|\*+|_+|`+|\n[ \t]{0,8}\r?\n/g;
const LINK = /!?\[([^[\]\n]{1,500})\]\([^()\s]{0,2000}\)/g;
const QUOTE_PREFIX = /^ {0,3}(?:> ?)+/gm;
const TAG = /<(br) ?\/?>|<\/?(?:b|i|u|em|strong|mark|code)>/g;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", '#39': "'", nbsp: ' ' };
const ENTITY = new RegExp(`&(${Object.keys(ENTITIES).join('|')});`, 'g');

function* linkMarks(text: string): Generator<Edit> {
  for (const { 0: link, 1: label, index } of text.matchAll(LINK)) {
    const labelStart = index + link.indexOf('[') + 1;
    yield { start: index, end: labelStart, text: '' };
    yield { start: labelStart + label!.length, end: index + link.length, text: '' };
  }
}

/** Pairs as many marks of `closer` as are open, innermost first: `***a** b*` closes in two steps. */
function* pairs(text: string, openers: Edit[], closer: Edit): Generator<Edit> {
  let start = closer.start;
  while (start < closer.end && openers.length) {
    const opener = openers.pop()!;
    const length = Math.min(opener.end - opener.start, closer.end - start);
    if (opener.end - opener.start > length) openers.push({ ...opener, end: opener.end - length });
    const enclosed = { start: opener.end - length, end: start + length };
    if (!isUnderscoredName(text, enclosed)) {
      yield { start: enclosed.start, end: opener.end, text: '' };
      yield { start, end: enclosed.end, text: '' };
    }
    start += length;
  }
}

/** Whether a mark stands where it can only open: after a space, or between punctuation and a word. */
function opensOnly(text: string, { start, end }: Edit): boolean {
  const before = text[start - 1] ?? ' ';
  const after = text[end] ?? ' ';
  return /\s/.test(before) || (!isWordCharacter(before) && isWordCharacter(after) && text[start] !== '`');
}

/** Escapes, and emphasis or code marks that pair up within a paragraph. */
function inlineMarks(text: string): Edit[] {
  const edits: Edit[] = [];
  const open = new Map<string, Edit[]>();
  for (const { 0: written, index } of withEscapesOnly(text).matchAll(MARK)) {
    const kind = written[0]!;
    const mark = { start: index, end: index + written.length, text: '' };
    if (kind === '\n') {
      open.clear();
    } else if (kind === '\\') {
      edits.push({ ...mark, end: index + 1 });
    } else if (!isLiteralMark(text, mark)) {
      const openers = open.get(kind) ?? [];
      open.set(kind, openers);
      if (openers.length && !opensOnly(text, mark)) {
        for (const paired of pairs(text, openers, mark)) edits.push(paired);
      } else if (/\S/.test(text[mark.end] ?? ' ')) {
        openers.push(mark);
      }
    }
  }
  return edits.sort((a, b) => a.start - b.start);
}

export const withoutEmphasis = (source: MappedText): MappedText => applyEdits(source, inlineMarks(source.text));

export function withoutMarkup(source: MappedText): MappedText {
  const unquoted = rewrite(source, QUOTE_PREFIX, () => '');
  const unlinked = applyEdits(unquoted, linkMarks(unquoted.text));
  const untagged = rewrite(withoutEmphasis(unlinked), TAG, ([, lineBreak]) => (lineBreak ? '\n' : ''));
  return rewrite(untagged, ENTITY, ([, name]) => ENTITIES[name!]!);
}
