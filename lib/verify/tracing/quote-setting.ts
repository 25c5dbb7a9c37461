// The sentence in which the answer sets a quote.
import { textAt, type Span } from '../../text/span';

export interface Setting {
  /** From the start of its sentence, or of the line that introduces it, up to its opening mark. */
  before: string;
  /** From its closing mark to the end of its sentence. */
  after: string;
}

const REACH = 400;
const ABBREVIATION = String.raw`\b(?:\p{Lu}|Mrs?|Ms|Mx|Dr|Prof|Sen|Rep|Gov|Rev|St|Jr|Sr|Inc|Corp|Co|Ltd|vs)`;
const FULL_STOP = String.raw`(?:(?<!${ABBREVIATION})\.|[!?])["”*_)]{0,4}\s+(?![\s\p{Ll}])`;
const SENTENCE_END = new RegExp(String.raw`${FULL_STOP}|\n(?![ \t]*\p{Ll})`, 'gu');
const OPENING_MARK = /(?:["＂“”„‟«»「『]|&(?:quot|ldquo);) ?$/;
const CLOSING_MARK = /^ ?(?:["＂“”«»」』]|&(?:quot|rdquo);)/;
const MARKERS = /^[\s>]*(?:(?:[-+]|\d{1,3}[.)]) +)?/;
const LISTED = /^(?:\s*$|\s*(?:[-*+>]|\d{1,3}[.)]))/;
const SIGNATURE = /^[\s>]*((?:[—–―~]|--).*)|^\s*\n>[\s>]*(.*)|^ +(- .*)/;

const withoutEmphasis = (text: string) => text.replace(/(?<=^|\n)([ \t]*)\* /g, '$1- ').replace(/[*_]/g, '');

const lastSentence = (text: string) => text.split(SENTENCE_END).at(-1)!;

/** A line that ends in a colon begins the sentence of each list item or block quote under it. */
function leadIn(text: string): string {
  const lines = text.split('\n');
  const above = lines.slice(0, -1).findLast((line) => /:\s*$/.test(line) || !LISTED.test(line));
  return above?.trimEnd().endsWith(':') ? `${lastSentence(above.trimEnd()).replace(MARKERS, '')} ` : '';
}

function textBefore(content: string, { start }: Span): string {
  const text = withoutEmphasis(content.slice(Math.max(0, start - REACH), start)).replace(OPENING_MARK, '');
  const own = lastSentence(`${text}“`).slice(0, -1).replace(MARKERS, '');
  const line = text.slice(text.lastIndexOf('\n') + 1).replace(MARKERS, '');
  return (own === line ? leadIn(text) : '') + own;
}

function textAfter(content: string, span: Span): string {
  const text = withoutEmphasis(content.slice(span.end, span.end + REACH).replace(CLOSING_MARK, ''));
  const signature = SIGNATURE.exec(text)?.slice(1).join('');
  if (signature) return `— ${signature.replace(/^[—–―~\s-]+/, '')}`;
  const ending = /[.,!?]$/.exec(textAt(content, span))?.[0] ?? '';
  return (ending + text).split(SENTENCE_END)[0]!;
}

export const settingOf = (content: string, span: Span): Setting => ({
  before: textBefore(content, span),
  after: textAfter(content, span),
});
