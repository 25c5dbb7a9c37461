// The passages that a text presents as someone's words.
import { applyEdits, unmapped } from '../../text/mapped-text';
import { textAt, type Span } from '../../text/span';
import { blockQuotesIn } from './block-quotes';
import { quotedSpans } from './quote-marks';
import { wordingOf, type Wording } from './quote-search';
import { settingOf, type Setting } from './quote-setting';
import type { Writing } from './report';
import { countWords } from './words';

export const MIN_WORDS = 3;

export interface Version extends Wording {
  text: string;
  span: Span;
  setting: Setting;
}

export interface Quote {
  document: string | null;
  /** The quote is found if one of these is. The last leaves out a citation at its end. */
  versions: Version[];
}

const FENCE = /^[ \t>]{0,40}(?:(?:[-*+]|\d{1,3}[.)]) +)?(`{3,}(?!.*`)|~{3,})(.*)/;
/** Inline code, HTML tags and the titles of links. Their words can be part of a quote; their marks start none. */
const NOT_PROSE =
  /(?<!`)(`{1,3})(?!`).{1,1000}?(?<!`)\1(?!`)|<[a-z]+ [a-z-]+=[^<>\n]{1,1000}>|\]\([^()\s]{1,2000} "[^"\n]{0,300}"\)/g;

const blank = (text: string) => ' '.repeat(text.length);

/** Every offset stays where it was. */
function withoutCode(text: string): string {
  let fence = '';
  return text.replace(/.+/g, (line) => {
    const [, mark = '', rest = ''] = FENCE.exec(line) ?? [];
    if (!fence && !mark) return line.replace(NOT_PROSE, (code) => code.replace(/["“”„«»「」『』]/g, ' '));
    if (!fence) fence = mark;
    else if (mark.startsWith(fence) && !rest.trim()) fence = '';
    return blank(line);
  });
}

export function quotesIn({ document, format, content }: Writing): Quote[] {
  if (format !== 'markdown' && format !== 'text') return [];
  const prose = withoutCode(content);
  const blocks = blockQuotesIn(prose);
  const outside = applyEdits(
    unmapped(prose),
    blocks.map((block) => ({ ...block, text: blank(textAt(prose, block)) })),
  );
  const versionOf = (span: Span): Version => {
    const written = textAt(content, span);
    const start = span.end - written.trimStart().length;
    const text = written.trim();
    return {
      text: text.replace(/\n[ \t]{0,12}(?:> ?)+/g, '\n'),
      span: { start, end: start + text.length },
      setting: settingOf(content, span),
      ...wordingOf(text),
    };
  };
  return [...blocks.flatMap(({ passages }) => passages), ...quotedSpans(outside.text).map((span) => [span])]
    .map((spans) => spans.filter((span) => countWords(textAt(prose, span)) >= MIN_WORDS))
    .filter((spans) => spans.length)
    .sort((a, b) => a[0]!.start - b[0]!.start)
    .map((spans) => ({ document, versions: spans.map(versionOf) }));
}
