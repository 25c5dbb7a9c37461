// Takes Markdown's inline marks out of a text in linear time, which a full parser does not promise.
import { applyEdits, rewrite, type Edit, type MappedText } from './mapped-text';

const MARK = /\\[!-/:-@[-`{-~]|\*+|_+|`+|\n[ \t]{0,8}\r?\n/g;
const LINK = /!?\[([^[\]\n]{1,500})\]\([^()\s]{0,2000}\)/g;
const QUOTE_PREFIX = /^ {0,3}(?:> ?)+/gm;
const TAG = /<(br) ?\/?>|<\/?(?:b|i|u|em|strong|mark|code)>/g;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", '#39': "'", nbsp: ' ' };
const ENTITY = new RegExp(`&(${Object.keys(ENTITIES).join('|')});`, 'g');

const isWordCharacter = (character: string) => /[\p{L}\p{N}]/u.test(character);

/** Whether a run of `*` or `_` between these characters is a multiplication sign or part of a name. */
export function isLiteralMark(mark: string, before: string, after: string): boolean {
  if (mark.startsWith('_')) return isWordCharacter(before) && isWordCharacter(after);
  return mark.startsWith('*') && /[\d)%]/.test(before) && /[\d($]/.test(after);
}

function* linkMarks(text: string): Generator<Edit> {
  for (const { 0: link, 1: label, index } of text.matchAll(LINK)) {
    const labelStart = index + link.indexOf('[') + 1;
    yield { start: index, end: labelStart, text: '' };
    yield { start: labelStart + label!.length, end: index + link.length, text: '' };
  }
}

/** Pairs as many marks of `closer` as are open, innermost first: `***a** b*` closes in two steps. */
function* pairs(openers: Edit[], closer: Edit): Generator<Edit> {
  for (let start = closer.start; start < closer.end && openers.length;) {
    const opener = openers.pop()!;
    const length = Math.min(opener.end - opener.start, closer.end - start);
    if (opener.end - opener.start > length) openers.push({ ...opener, end: opener.end - length });
    yield { ...opener, start: opener.end - length };
    yield { start, end: start + length, text: '' };
    start += length;
  }
}

/** Escapes, and emphasis or code marks that pair up within a paragraph. */
function inlineMarks(text: string): Edit[] {
  const edits: Edit[] = [];
  const open = new Map<string, Edit[]>();
  for (const { 0: mark, index } of text.matchAll(MARK)) {
    const kind = mark[0]!;
    const edit = { start: index, end: index + mark.length, text: '' };
    const [before, after] = [text[edit.start - 1] ?? ' ', text[edit.end] ?? ' '];
    if (kind === '\\') edits.push({ ...edit, end: index + 1 });
    else if (kind === '\n') open.clear();
    else if (!isLiteralMark(mark, before, after)) {
      const openers = open.get(kind) ?? [];
      open.set(kind, openers);
      const opensInside = /\s/.test(before) || (!isWordCharacter(before) && isWordCharacter(after) && kind !== '`');
      if (openers.length && !opensInside) for (const paired of pairs(openers, edit)) edits.push(paired);
      else if (/\S/.test(after)) openers.push(edit);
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
