// What a claim says that its figure is of.
import { textAt, type Span } from '../../text/span';
import type { Cell } from '../../text/tables/table';
import { clausesOf, sentenceAround, type Clause } from './clauses';
import { PERIOD_KINDS, periodsIn, type Periods } from './periods';
import { phraseOf, termsOf } from './terms';

export interface Subject {
  /** The words of the figure's own clause or, if that has none, of what it continues. */
  phrase: string[];
  /** Those, and the words that lead up to them. Only these can show that another figure is meant. */
  named: Set<string>;
  /** What else may say which figure is meant: the lines over it, and less surely the rest of what is near. */
  over: Set<string>;
  nearby: Set<string>;
  /** The periods that the figure is said to be for, and all that it may be for. */
  periods: Periods;
  possiblePeriods: Periods;
  /** With no year named: "this quarter", or "a year earlier". */
  when: 'latest' | 'earlier' | null;
  /** The figure is what another is measured against. */
  isComparison: boolean;
  /** It is where a change began: it follows "from". */
  isStart: boolean;
  sentence: string;
}

interface Context {
  own: string;
  /** What the clause continues, the nearest first. One with a figure speaks of that figure. */
  before: { text: string; hasFigure: boolean; isComparison: boolean }[];
  nearby: string[];
  over: string[];
  /** It is one of several figures for one thing, so a period that stands elsewhere need not be its own. */
  isOneOfSeveral: boolean;
  isComparison: boolean;
  sentence: string;
}

/** The "net" of "Equipment, net" only ends the label before it. */
const hasTerms = (text: string) => termsOf(text).some((term) => term !== 'net' && term !== 'gross');

const VERB = /\b(?:is|are|was|were|has|have|had|will|rose|fell|grew|\w+ed (?:in|to|by|again))\b/;

/** In "$5 million of plant and equipment in 2024", the last clause is the rest of the figure's own. */
function restOfLabel(later: Clause[]): string {
  const isRest = ({ text, hasAmount, hasShare, isComparison }: Clause) =>
    /^(?:,|and\b)/.test(text) && !hasAmount && !hasShare && !isComparison && !VERB.test(text);
  const isList = later.every(isRest) && later.some(({ text }) => /^,? ?and\b/.test(text));
  return isList ? later.map(({ text }) => text).join('') : '';
}

function untilFigure(clauses: Context['before']): Context['before'] {
  const index = clauses.findIndex(({ hasFigure }) => hasFigure);
  return index < 0 ? clauses : clauses.slice(0, index);
}

const EARLIER =
  /(?<!\b(?:from|than|with|to|over|on|versus|against) )\b(?:a year (?:earlier|ago)|in the (?:prior|previous|year-ago)[ -](?:year|quarter|period))/i;

function whenOf(text: string): Subject['when'] {
  if (EARLIER.test(text)) return 'earlier';
  return /\bthis (?:year|quarter)\b/i.test(text) && !/\b(?:last|prior|previous)\b/i.test(text) ? 'latest' : null;
}

function periodsOf({ own, before, nearby, over, isOneOfSeveral }: Context) {
  const stated = periodsIn(own);
  const leading = untilFigure(before);
  const fronted = leading.filter(({ isComparison }) => !isComparison).map(({ text }) => text);
  const inherited = isOneOfSeveral || stated.year.length ? [] : [...fronted, ...over].map(periodsIn);
  const around = [own, ...before.map(({ text }) => text), ...nearby].map(periodsIn);
  const above = over.map(periodsIn);
  const periods = { ...stated };
  const possiblePeriods = { ...stated };
  for (const kind of PERIOD_KINDS) {
    // "Fiscal 2025" may name the year that a quarter is in.
    const isOpen = !stated[kind].length || (kind === 'length' && stated.length.includes('year'));
    const nearestAbove = above.find((one) => one[kind].length);
    if (isOpen) possiblePeriods[kind] = [...around, nearestAbove].flatMap((one) => one?.[kind] ?? []);
    if (!stated[kind].length) periods[kind] = inherited.find((one) => one[kind].length)?.[kind] ?? [];
  }
  const said = [...leading.filter(({ text }) => !hasTerms(text)).map(({ text }) => text), own].join(' ');
  return { periods, possiblePeriods, when: stated.year.length ? null : whenOf(said) };
}

function subjectFrom(context: Context): Subject {
  const { own, before, nearby, over, isComparison, sentence } = context;
  const chain = [own, ...before.map(({ text }) => text), ...over];
  const first = Math.max(0, chain.findIndex(hasTerms));
  const leading = untilFigure(before.slice(first));
  const phrase = phraseOf(chain[first]!);
  return {
    phrase,
    named: new Set([...chain.slice(0, first + 1), ...leading.map(({ text }) => text)].flatMap(termsOf)),
    over: new Set([...over, ...(first ? nearby.slice(0, 1) : [])].flatMap(termsOf)),
    nearby: new Set([...chain, ...nearby].flatMap(termsOf)),
    isComparison,
    isStart: /^\W*from\b/.test(own),
    sentence,
    ...periodsOf(context),
  };
}

export function subjectInTable({ table, row, column }: Cell, over: string[]): Subject {
  const own = [...row.labels, ...column.labels].join(' | ');
  return subjectFrom({
    own,
    before: [],
    nearby: [],
    over: [row.section, ...table.captions, ...over],
    // Columns such as "Before" and "After" may be for different times.
    isOneOfSeveral: row.cells.length > 1 && !column.labels.some(hasTerms),
    isComparison: false,
    sentence: own,
  });
}

/** `over` are the lines over it. `ending` is what ends a paragraph in this text. */
export function subjectInProse(text: string, span: Span, over: string[], ending: RegExp): Subject {
  const { sentence, previous } = sentenceAround(text, span, ending);
  const clauses = clausesOf(text, sentence);
  const index = clauses.findIndex(({ end }) => end > span.start);
  const clause = clauses[index]!;
  const isAlike = (other: Clause) => (clause.hasAmount ? other.hasAmount : other.hasShare);
  const [earlier, later] = [clauses.slice(0, index).reverse(), clauses.slice(index + 1)];
  const own = `${text.slice(clause.start, span.start)},${text.slice(span.end, clause.end)}${restOfLabel(later)}`;

  const next = later.find(isAlike);
  const goesOn = next && !next.isComparison && !hasTerms(next.text);
  const continues = earlier.some(isAlike) && !hasTerms(own);
  const following = later.slice(0, next ? later.indexOf(next) : undefined);
  return subjectFrom({
    own,
    before: earlier.map((one) => ({ ...one, hasFigure: one.hasShare || one.hasAmount })),
    nearby: [following.map((one) => one.text).join(' '), previous ? textAt(text, previous) : ''],
    over,
    isOneOfSeveral: Boolean(clause.isComparison || goesOn || continues),
    isComparison: clause.isComparison,
    sentence: textAt(text, sentence),
  });
}
