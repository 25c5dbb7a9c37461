// Where a character that Markdown would take for a mark belongs to a number, a name or a path.
import { matchAt, textAt, type Span } from '../span';

export const isWordCharacter = (character: string): boolean => /[\p{L}\p{N}]/u.test(character);

/** Whether a run of `*` or `_` is a multiplication sign, or stands inside a name. */
export function isLiteralMark(text: string, { start, end }: Span): boolean {
  const before = text[start - 1] ?? ' ';
  const after = text[end] ?? ' ';
  if (text[start] === '_') return isWordCharacter(before) && isWordCharacter(after);
  return text[start] === '*' && /[\d)%]/.test(before) && /[\d($]/.test(after);
}

const DIGIT_BEFORE = /(?<=\d[*_~]{0,8}[.,'’]?[*_~]{0,8})/y;
const DIGIT_AFTER = /[*_~]{0,8}[.,'’]?[*_~]{0,8}\d/y;

/** Whether leaving these marks out would join the digits around them, as in `1,*576*`. */
export const separatesDigits = (text: string, { start, end }: Span): boolean =>
  matchAt(DIGIT_BEFORE, text, start) !== null && matchAt(DIGIT_AFTER, text, end) !== null;

const SPECIAL_NAME = /__[a-z][a-z\d_]{0,40}__/y;
const NAME_BEFORE = /(?<=[/\\]|[a-z\d]\.)_{1,3}[^\s_]/iy;
const NAME_AFTER = /[/\\(]|\.[a-z]/iy;
const LONGEST_NAME = 200;

/** Whether the underscores at both ends of `span` belong to a name: `__init__`, `_draft_.md`, `src/_old_`. */
export function isUnderscoredName(text: string, span: Span): boolean {
  if (text[span.start] !== '_' || span.end - span.start > LONGEST_NAME || /\s/.test(textAt(text, span))) return false;
  return Boolean(
    matchAt(SPECIAL_NAME, text, span.start) ??
    matchAt(NAME_BEFORE, text, span.start) ??
    matchAt(NAME_AFTER, text, span.end),
  );
}

/** A path with a root may hold spaces, so it is taken to run to the end of its line. */
const ROOTED_PATH = String.raw`(?:\b[A-Za-z]:\\(?![*_]{1,3}\s)|%\w{1,40}%\\|(?<![^\s("'])(?:\\\\(?=[\w?.])|\.\.?\\)).*`;
/** In `src\lib` and `app\.env` the backslash need escape nothing, so no other in that word is an escape either. */
const RELATIVE_PATH = String.raw`(?<!\S)(?!\S{0,8}[A-Za-z]:\\)\S*?[\p{L}\p{N}]\\\.?\p{L}\S*`;
const LATEX_SPACE = String.raw`(?<=\d,?)\\(?=[,;!]\d)`;
const LITERAL_BACKSLASHES = new RegExp([ROOTED_PATH, RELATIVE_PATH, LATEX_SPACE].join('|'), 'gu');

/**
 * The text with a slash for each backslash that is part of a Windows path or of a number, so that only escapes are
 * left. Every offset stays where it was.
 */
export function withEscapesOnly(text: string): string {
  return text.includes('\\') ? text.replace(LITERAL_BACKSLASHES, (literal) => literal.replace(/\\(?!\|)/g, '/')) : text;
}
