// Whether a figure is a rise or a fall, a gain or a loss.
import { minusSignBefore } from '../../text/sign';
import type { Span } from '../../text/span';
import type { Cell } from '../../text/tables/table';

export type Direction = 'up' | 'down';

// "Improved" and "worsened" are left out: a cost improves by falling.
const RISES = String.raw`rose|ris(?:e|es|en|ing)|grew|grow(?:s|n|th|ing)?|increas(?:e|es|ed|ing)|up|higher|gain(?:s|ed|ing)?|(?:climb|jump|expand)(?:s|ed|ing)?|surg(?:e|es|ed|ing)|soared|expansion|rais(?:e|es|ed|ing)|hike[sd]?|uptick|advanced|widened|boost(?:ed)?`;
const FALLS = String.raw`fell|fall(?:s|en|ing)?|(?:declin|decreas|reduc|plung|tumbl)(?:e|es|ed|ing)|down|lower(?:ed)?|(?:drop|dip|slip)(?:s|ped|ping)?|slid|sank|shr[aiu]nk(?:s|ing)?|contract(?:ed|ion)|reduction|cuts?|lost|narrowed|slump(?:ed)?`;
const GAINS = 'gains?|profits?|surplus|income|earnings';
const LOSSES = 'loss(?:es)?|deficit';

const UP = new RegExp(`^(?:${RISES}|${GAINS}|more|above)$`, 'i');
const CHANGE = `${RISES}|${FALLS}`;
const HEDGES = String.raw`(?: (?:an?|about|around|nearly|almost|roughly|approximately|some|just|only|over|under|more than|less than|another|further|strong|solid|modest|sharp|slight|steep|healthy|robust|\p{L}+ly))*`;
const WORDS = String.raw`(?: (?!(?:and|but|to|from|at|was|were|is|are|with|while)\b)[\p{L}&'’-]+)`;

/** The words that lead up to the size of a change. A level, as after "to" or "from", fits none of them. */
const LEADS = [
  String.raw`(${CHANGE}) in${WORDS}{1,5} (?:of|by)`,
  String.raw`(${CHANGE})(?:(?:${WORDS}| (?:19|20)\d\d){0,5} by|(?: rate)?(?: of| was| is|:)|(?<=growth|increase|decline|decrease) (?:reached|came in at|stood at|hit)| year[ -]o(?:n|ver)[ -]year)?`,
  String.raw`(${GAINS}|${LOSSES}) of`,
].map(
  (lead) =>
    new RegExp(String.raw`(?<!(?:ma[dk]e|mak(?:es|ing)|to|set|sign(?:ed)?) (?=up\b))\b${lead}${HEDGES} $`, 'iu'),
);
const FOLLOWS = new RegExp(
  String.raw`^(?: (?:year[ -]o(?:n|ver)[ -]year|yoy|annual|quarterly|net|operating))? (?!(?:up|down|\w+ing|\w+ed|rose|fell|grew) (?:from|by|to)\b)(${CHANGE}|${LOSSES}|profit|more|less|fewer|above|below)\b(?! \p{Sc}?\d(?!\d{3}\b))`,
  'iu',
);
const UNIT = /^[*_)]{0,3} ?(?:%|per ?cent(?:age points?)?|basis points?|bps|points?|pp)?[*_]{0,3}/i;
const SIGN_LEAD = /(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3} |[~≈])? ?$/u;

const directionOfWord = (word: string): Direction => (UP.test(word) ? 'up' : 'down');

const leadTo = (text: string, start: number) =>
  text
    .slice(Math.max(0, start - 120), start)
    .replace(/[*_\\]/g, '')
    .replace(/\s+/g, ' ');

/** `span` begins at the digits. */
function signOf(text: string, { start, end }: Span): Direction | null {
  if (minusSignBefore(text, start) !== null) return 'down';
  const lead = leadTo(text, start);
  if (/\p{Sc} ?\( ?$/u.test(lead) && text[end] === ')') return 'down';
  const sign = /(?<![\p{L}\d%)] ?)[+▲↑]$|[:(|] ?[+▲↑]$|[▼↓]$/u.exec(lead.replace(SIGN_LEAD, ''))?.[0];
  if (!sign) return null;
  return /[▼↓]/.test(sign) ? 'down' : 'up';
}

export function directionInProse(text: string, span: Span): Direction | null {
  const sign = signOf(text, span);
  if (sign) return sign;
  const lead = leadTo(text, span.start).replace(SIGN_LEAD, ' ').replace(/ +$/, ' ');
  const before = LEADS.map((pattern) => pattern.exec(lead)?.[1]).find(Boolean);
  if (before) return directionOfWord(before);
  const rest = text.slice(span.end, span.end + 60).replace(UNIT, '');
  const after = FOLLOWS.exec(rest)?.[1];
  return after ? directionOfWord(after) : null;
}

export const isNegative = ({ text }: Cell): boolean => /^[^\d]*[-−–(▼↓]|^down/i.test(text);

const IN_LABEL = new RegExp(String.raw`\b(?:${CHANGE}|${GAINS}|${LOSSES})\b`, 'gi');
const wordsOfDirection = (label: string) => new Set(label.match(IN_LABEL)?.map(directionOfWord));
const IS_CHANGE = /\b(?:changes?|growth|varia(?:nce|tion)|increase|decrease|yoy|y\/y|difference|delta)\b|[Δ±]/i;

/** "Gain (loss)" says which of the two its brackets stand for. */
function directionByBrackets(label: string, cell: Cell): Direction | null {
  const inside = wordsOfDirection(
    label
      .match(/\([^()]*\)/g)
      ?.join(' ')
      .replace(/expenses?/i, 'loss') ?? '',
  );
  const outside = wordsOfDirection(label.replace(/\([^()]*\)/g, ' '));
  const [bracketed] = inside;
  if (inside.size !== 1 || !outside.size || outside.has(bracketed!)) return null;
  return isNegative(cell) ? bracketed! : [...outside][0]!;
}

export function directionInTable(cell: Cell, title: string): Direction | null {
  const row = cell.row.labels.join(' ');
  const column = cell.column.labels.join(' ').replaceAll('_', ' ');
  const bySign = isNegative(cell) ? 'down' : 'up';
  const isLoss = new RegExp(String.raw`\b(?:${LOSSES})\b`, 'i').test(row);
  if (/^(?:up|down) /i.test(cell.text) || /(?:per ?cent(?:age)?|%) changes?\b/i.test(title)) return bySign;
  if (IS_CHANGE.test(column)) {
    // A loss or a negative cost can grow either way.
    const hasNegatives = cell.row.cells.some(
      (other) => isNegative(other) && !IS_CHANGE.test(other.column.labels.join()),
    );
    return isLoss || hasNegatives ? null : (directionByBrackets(column, cell) ?? bySign);
  }
  const byBrackets = directionByBrackets(row, cell);
  if (byBrackets) return byBrackets;
  // Beside such a label, a sign may say only that the amount is taken off.
  if (/\b(?:gains?|increases?|decreases?|reductions?)\b/i.test(row)) return null;
  if (isLoss) return wordsOfDirection(row).size === 1 ? 'down' : null;
  const isSigned = isNegative(cell) || /^[+▲↑]|^up/i.test(cell.text);
  return isSigned || /\b(?:change|growth|profit|net income|operating income)\b/i.test(row) ? bySign : null;
}
