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
    const mark = SAME_AS[written] ?? written;
    const end = start + written.length;
    const opens =
      '„「『'.includes(mark) || Boolean(matchAt(AFTER_SPACE, text, start) && matchAt(BEFORE_WORD, text, end));
    return { mark, start, end, opens, mayBeInches: '"”'.includes(mark) && matchAt(AFTER_DIGIT, text, start) !== null };
  });
}

const isBreak = (mark: Mark) => mark.mark === '\n';

/** For each mark, the next that is no break between paragraphs. */
function followersOf(marks: Mark[]): (Mark | undefined)[] {
  const followers = new Array<Mark | undefined>(marks.length);
  for (let at = marks.length - 2; at >= 0; at--) {
    const next = marks[at + 1]!;
    followers[at] = isBreak(next) ? followers[at + 1] : next;
  }
  return followers;
}

const closes = (opener: Mark, mark: Mark) => !mark.opens && CLOSED_BY[opener.mark]!.includes(mark.mark);

/** Whether a mark that closes nothing opens a quote. Inside another quote it takes more to believe so. */
function opensQuote(text: string, current: Mark, next: Mark | undefined, depth: number): boolean {
  if (!(current.mark in CLOSED_BY) || current.mayBeInches) return false;
  if (current.opens || '“«'.includes(current.mark)) return true;
  if (depth > 0) return false;
  const isSpacedPair =
    current.mark === '"' && next?.mark === '"' && !next.opens && matchAt(AFTER_SPACE, text, current.start) !== null;
  return isSpacedPair || matchAt(BEFORE_TEXT, text, current.end) !== null;
}

/** What stands inside the outermost marks. A quote that is never closed ends with its paragraph. */
export function quotedSpans(text: string): Span[] {
  const marks = marksIn(text);
  const followers = followersOf(marks);
  const spans: Span[] = [];
  let open: Mark[] = [];
  for (const [at, current] of marks.entries()) {
    const opener = open.at(-1);
    const next = marks[at + 1];
    const follower = followers[at];
    const closesLater = opener && follower && closes(opener, follower) && !follower.mayBeInches;

    if (isBreak(current)) {
      if (!opener || closesLater) continue;
      spans.push({ start: open[0]!.end, end: current.start });
      open = [];
    } else if (opener && (closes(opener, current) || (opener.mark === '«' && current.mark === '»'))) {
      // In "the 27" screen sold well" the mark after the digits is not the last.
      const nextEndsQuote = closesLater && next === follower && !matchAt(BEFORE_TEXT, text, follower.end);
      if (current.mayBeInches && open.length === 1 && nextEndsQuote) continue;
      open.pop();
      if (!open.length) spans.push({ start: opener.end, end: current.start });
    } else if (opensQuote(text, current, next, open.length)) {
      open.push(current);
    }
  }
  return open.length ? [...spans, { start: open[0]!.end, end: text.length }] : spans;
}
