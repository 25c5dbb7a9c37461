// Pairs double quotation marks.
import { matchAt, type Span } from '../../text/span';

const MARK_OR_BREAK =
  /["＂“”„‟«»「」『』]|&(?:quot|[lr]dquo);|\n(?=[ \t]{0,40}(?:\r?\n|[-*+|] |#{1,6} |\d{1,3}[.)] ))/g;
const SAME_AS: Record<string, string> = { '＂': '"', '&quot;': '"', '&ldquo;': '“', '‟': '“', '&rdquo;': '”' };
const CLOSED_BY: Record<string, string> = {
  '"': '"”',
  '“': '”"',
  '”': '”',
  '„': '“”"',
  '«': '»',
  '»': '«',
  '「': '」',
  '『': '』',
};
const AFTER_SPACE = /(?<=(?:^|[\s([])[*_\\]{0,4})/y;
const BEFORE_WORD = /[*_]{0,3}[\p{L}\p{N}\p{Sc}[(.…'‘]/uy;
const BEFORE_TEXT = /[*_]{0,3}(?:[^\s.,;:!?)*_]|\.\.)/y;
const AFTER_DIGIT = /(?<=[\d¼-¾]\\?)/y;

interface Mark extends Span {
  mark: string;
  /** It stands where only an opening mark would. */
  opens: boolean;
  mayBeInches: boolean;
}

function marksIn(text: string): Mark[] {
  return [...text.matchAll(MARK_OR_BREAK)].map(({ 0: written, index: start }) => {
    const [mark, end] = [SAME_AS[written] ?? written, start + written.length];
    const opens =
      '„「『'.includes(mark) || Boolean(matchAt(AFTER_SPACE, text, start) && matchAt(BEFORE_WORD, text, end));
    return { mark, start, end, opens, mayBeInches: '"”'.includes(mark) && matchAt(AFTER_DIGIT, text, start) !== null };
  });
}

/** What stands inside the outermost marks. A quote that is never closed ends with its paragraph. */
export function quotedSpans(text: string): Span[] {
  const marks = marksIn(text);
  const following: (Mark | undefined)[] = [];
  for (let at = marks.length - 2; at >= 0; at--)
    following[at] = marks[at + 1]!.mark === '\n' ? following[at + 1] : marks[at + 1];

  const spans: Span[] = [];
  let open: Mark[] = [];
  const closes = (next?: Mark) => next && !next.opens && CLOSED_BY[open.at(-1)!.mark]!.includes(next.mark);
  for (const [at, current] of marks.entries()) {
    const { mark, start, end, opens, mayBeInches } = current;
    const goesOn = open.length > 0 && closes(following[at]) && !following[at]!.mayBeInches;
    if (mark === '\n') {
      if (!open.length || goesOn) continue;
      spans.push({ start: open[0]!.end, end: start });
      open = [];
    } else if (open.length && (closes(current) || (mark === '»' && open.at(-1)!.mark === '«'))) {
      // In "the 27" screen sold well" the mark after the digits is not the last.
      if (
        mayBeInches &&
        open.length === 1 &&
        goesOn &&
        marks[at + 1] === following[at] &&
        !matchAt(BEFORE_TEXT, text, following[at]!.end)
      )
        continue;
      const opener = open.pop()!;
      if (!open.length) spans.push({ start: opener.end, end: start });
    } else if (mark in CLOSED_BY && !mayBeInches) {
      const isSpacedPair =
        matchAt(AFTER_SPACE, text, start) && mark === '"' && marks[at + 1]?.mark === '"' && !marks[at + 1]!.opens;
      if (opens || '“«'.includes(mark) || (!open.length && (isSpacedPair || matchAt(BEFORE_TEXT, text, end))))
        open.push(current);
    }
  }
  return open.length ? [...spans, { start: open[0]!.end, end: text.length }] : spans;
}
