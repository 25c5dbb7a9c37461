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

function passagesOf(text: string, paragraph: Span): Span[][] {
  const content = textAt(text, paragraph);
  const inText = ({ start, end }: Span) => ({ start: paragraph.start + start, end: paragraph.start + end });
  const inner = quotedSpans(content);
  const around = inner.map(({ end }, at) =>
    content.slice(end + 1, inner[at + 1] ? inner[at + 1]!.start - 1 : undefined),
  );
  const isFramed =
    inner.length > 0 &&
    SPEAKER.test(content.slice(0, inner[0]!.start - 1)) &&
    inner.some((span) => countWords(textAt(content, span)) >= 3) &&
    around.every((words) => countWords(words) <= LONGEST_ATTRIBUTION && AFTERWORD.test(words));
  if (isFramed) return inner.map((span) => [inText(span)]);
  const signed = SIGNED.exec(content.slice(-300))?.[0].length;
  return [signed ? [paragraph, { ...paragraph, end: paragraph.end - signed }] : [paragraph]];
}

function blockOf(text: string, lines: Line[], span: Span): BlockQuote {
  const paragraphs: Span[] = [];
  const hasList = lines.slice(0, -1).some((line) => ITEM.test(line.text));
  let isOpen = false;
  for (const [at, line] of lines.entries()) {
    const isLast = !lines[at + 1]?.text.trim() || /^\W{0,3}["“]/.test(lines[at + 1]!.text);
    const isNamed = matchAt(NAMED, text, line.start + /^[*_]{0,3}/.exec(line.text)![0].length);
    const isSigned = ATTRIBUTION.test(line.text.slice(0, 400)) || (!hasList && line.text.startsWith('- ')) || isNamed;
    const item = ITEM.exec(line.text)?.[0].length ?? 0;
    if (!line.text.trim() || (paragraphs.length && isLast && isSigned && countWords(line.text) <= LONGEST_ATTRIBUTION))
      isOpen = false;
    else if (isOpen && !item) paragraphs.at(-1)!.end = line.end;
    else isOpen = paragraphs.push({ start: line.start + item, end: line.end }) > 0;
  }
  return { ...span, passages: paragraphs.flatMap((paragraph) => passagesOf(text, paragraph)) };
}

export function blockQuotesIn(text: string): BlockQuote[] {
  const blocks: (Span & { lines: Line[] })[] = [];
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    const last = blocks.at(-1);
    const adjoins = last !== undefined && index - last.end <= 2 && /^\r?\n$/.test(text.slice(last.end, index));
    const prefix = PREFIX.exec(line)?.[0].length ?? 0;
    // A line without ">" goes on with a sentence that the line before left open.
    if (!prefix && !(adjoins && /[\p{L}\d,]$/u.test(last.lines.at(-1)!.text.slice(-2)) && /^\s*\p{Ll}/u.test(line)))
      continue;
    const end = index + line.length;
    if (!adjoins || ITEM.test(line)) blocks.push({ start: index, end, lines: [] });
    blocks.at(-1)!.end = end;
    blocks
      .at(-1)!
      .lines.push({ start: index + prefix, end: index + line.trimEnd().length, text: line.slice(prefix).trimEnd() });
  }
  return blocks.map(({ lines, ...span }) => blockOf(text, lines, span));
}
