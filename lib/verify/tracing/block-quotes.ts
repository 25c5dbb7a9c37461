// Markdown's block quotes, paragraph by paragraph and without who said them.
import { matchAt, textAt, type Span } from '../../text/span';
import { quotedSpans } from './quote-marks';
import { countWords } from './words';

const PREFIX = /^[ \t]{0,12}(?:(?:[-*+]|\d{1,3}[.)]) +)?(?:> ?)+/;
const ITEM = /^\s*(?:[-*+]|\d{1,3}[.)]|#{1,6}) +/;
const REFERENCE = String.raw`\.[a-z]{2,4}\b|\b(?:pp?\.|[Pp]ages?|[Ll]ines?|[Ss]ection|[Cc]hapter) ?\d|§|[Ss]ource:|[Ee]mphasis (?:added|mine)|, (?:19|20)\d\d\b`;
const CITATION = String.raw`\([^()]{0,80}(?:${REFERENCE})[^()]{0,40}\)|\[[^[\]]*\]\([^()]*\)|\[\^?\d+\]|【[^】]*】`;
const ATTRIBUTION = new RegExp(
  String.raw`^[\s*_]*(?:[—–―~]|--|(?:Source|From|Quelle|来源|出典)[*_]*[:：]|(?:${CITATION})[\s*_.]*$)`,
);
const LONGEST_ATTRIBUTION = 20;
const SIGNED = new RegExp(
  String.raw`(?:(?<=[.!?…][*_]{0,3}) (?:[—–―]|--?) ?[*_]{0,3}[\p{L}[][^—–\n]{0,120}| ?(?:${CITATION})[*_.]{0,4})$`,
  'u',
);
const SAYS = String.raw`(?:said|says|wrote|writes|(?:state|note)[sd]|(?:explain|add)(?:s|ed)|according)\b`;
const SPEAKER = new RegExp(String.raw`^[\s*_]*(?:(?:[^:\n]{1,60}:|(?:\S+ ){1,6}${SAYS},?)[\s*_]*)?$`);
const NAME_AND_ROLE = String.raw`(?:\p{Lu}[\p{L}.'’-]{1,30} ){1,3}\p{Lu}[\p{L}'’-]{1,30}[*_]{0,3},[^.!?"“”\n]{1,80}$`;
const AFTERWORD = new RegExp(
  String.raw`^[\s*_.,]*(?:$|[—–―~([【-]|(?:\S+ ){0,4}${SAYS}|Source[*_]*:|\S+\.[a-z]{2,4}\b)`,
);
/** With no dash before it, a name is an attribution only after a closing quotation mark. */
const NAMED = new RegExp(String.raw`(?<=["”][*_\s>]{1,12})${NAME_AND_ROLE}`, 'muy');

interface Line extends Span {
  text: string;
}

export interface BlockQuote extends Span {
  /** For each passage, the spans that it may be: with what looks like a citation at its end, and without. */
  passages: Span[][];
}

const isShort = (text: string) => countWords(text) <= LONGEST_ATTRIBUTION;

/** Whether all that stands around the quotation marks only says who spoke: `Ann said "…" (p. 4)`. */
function isFramed(content: string, quoted: Span[]): boolean {
  const [first] = quoted;
  if (!first || !SPEAKER.test(content.slice(0, first.start - 1))) return false;
  if (!quoted.some((span) => countWords(textAt(content, span)) >= 3)) return false;
  return quoted.every(({ end }, at) => {
    const next = quoted[at + 1];
    const afterword = content.slice(end + 1, next ? next.start - 1 : content.length);
    return isShort(afterword) && AFTERWORD.test(afterword);
  });
}

function passagesOf(text: string, paragraph: Span): Span[][] {
  const content = textAt(text, paragraph);
  const quoted = quotedSpans(content);
  if (isFramed(content, quoted)) {
    return quoted.map(({ start, end }) => [{ start: paragraph.start + start, end: paragraph.start + end }]);
  }
  const signature = SIGNED.exec(content.slice(-300))?.[0];
  if (!signature) return [[paragraph]];
  return [[paragraph, { start: paragraph.start, end: paragraph.end - signature.length }]];
}

function isNameAndRole(text: string, line: Line): boolean {
  const emphasis = /^[*_]{0,3}/.exec(line.text)![0];
  return matchAt(NAMED, text, line.start + emphasis.length) !== null;
}

/** Whether the line before this one is the last of its passage. */
const breaksOff = (line: Line | undefined) => !line?.text.trim() || /^\W{0,3}["“]/.test(line.text);

function paragraphsOf(text: string, lines: Line[]): Span[] {
  const hasList = lines.slice(0, -1).some((line) => ITEM.test(line.text));
  function isAttribution(line: Line): boolean {
    const isDashed = !hasList && line.text.startsWith('- ');
    return (isDashed || ATTRIBUTION.test(line.text.slice(0, 400)) || isNameAndRole(text, line)) && isShort(line.text);
  }

  const paragraphs: Span[] = [];
  let open: Span | null = null;
  for (const [at, line] of lines.entries()) {
    const bullet = ITEM.exec(line.text)?.[0] ?? '';
    const maySign = paragraphs.length > 0 && breaksOff(lines[at + 1]);
    if (!line.text.trim() || (maySign && isAttribution(line))) {
      open = null;
    } else if (open && !bullet) {
      open.end = line.end;
    } else {
      open = { start: line.start + bullet.length, end: line.end };
      paragraphs.push(open);
    }
  }
  return paragraphs;
}

interface Block extends Span {
  lines: Line[];
}

const isNextLine = (text: string, block: Block, start: number) =>
  start - block.end <= 2 && /^\r?\n$/.test(text.slice(block.end, start));

/** A line without ">" goes on with a sentence that the line before left open. */
const continuesSentence = (block: Block, line: string) =>
  /[\p{L}\d,]$/u.test(block.lines.at(-1)!.text.slice(-2)) && /^\s*\p{Ll}/u.test(line);

function blocksIn(text: string): Block[] {
  const blocks: Block[] = [];
  for (const { 0: written, index: start } of text.matchAll(/.+/g)) {
    const last = blocks.at(-1);
    const above = last && isNextLine(text, last, start) ? last : null;
    const prefix = PREFIX.exec(written)?.[0] ?? '';
    if (!prefix && !(above && continuesSentence(above, written))) continue;

    const end = start + written.length;
    const line = {
      start: start + prefix.length,
      end: start + written.trimEnd().length,
      text: written.slice(prefix.length).trimEnd(),
    };
    if (above && !ITEM.test(written)) {
      above.end = end;
      above.lines.push(line);
    } else {
      blocks.push({ start, end, lines: [line] });
    }
  }
  return blocks;
}

export function blockQuotesIn(text: string): BlockQuote[] {
  return blocksIn(text).map(({ start, end, lines }) => {
    const passages = paragraphsOf(text, lines).flatMap((paragraph) => passagesOf(text, paragraph));
    return { start, end, passages };
  });
}
