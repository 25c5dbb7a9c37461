// Works a difference, a growth rate or a share out again, from two figures that the claim names.
import type Decimal from 'decimal.js';
import { timesTenTo } from '../../text/numbers';
import { textAt } from '../../text/span';
import type { Claim } from './claims';
import { agreementOf } from './compare';
import type { Direction } from './direction';
import type { Amount } from './figure';
import { figuresInLines, figuresInSentences } from './named-figures';
import { isInPeriod, rivalsOf, yearOf } from './rivals';
import type { Source, SourceFigure } from './source';
import type { Recomputed } from './support';
import { termsOf } from './terms';
import { isPercent, isSameUnit, PERCENT } from './units';

const OF_A_CHANGE =
  /\b(?:chang|differen|gap|more|less|fewer|than|above|below|yoy|y\/y|growth|varia|improv|worsen|exceed|add(?:ed|ing)|vs|versus|compared)|year[ -]o(?:n|ver)[ -]year|Δ/i;
const OF_A_SHARE = /(?:%|cent)[*_]{0,3}\)? (?:of|share)\b|\b(?:share|margin|ratio|proportion|mix|represent|account)/i;
const MOST_OPERANDS = 10;

export interface Outcome extends Recomputed {
  amount: Amount;
  direction: Direction | null;
}

const isYear = ({ digits, hasUnit, cell }: SourceFigure) => !cell && !hasUnit && /^(?:19|20)\d\d$/.test(String(digits));
const written = (figure: SourceFigure) => textAt(figure.source.page.text, figure);

/** In a table, brackets make a figure negative. */
function valueOf({ digits, powers, cell, direction }: SourceFigure, power: number): Decimal {
  const size = timesTenTo(digits, powers[0]! - power);
  return cell && direction === 'down' ? size.neg() : size;
}

function areAlike(a: SourceFigure, b: SourceFigure): boolean {
  if (a.start === b.start && a.source === b.source) return false;
  return isPercent(a) === isPercent(b) && a.units.some((own) => b.units.some((other) => isSameUnit(own, other)));
}

/** Whether `now` is the later of the two, or null where nothing says which is. */
function isLater(now: SourceFigure, base: SourceFigure): boolean | null {
  if (now.cell && base.cell) {
    const [a, b] = [yearOf(now.cell), yearOf(base.cell)];
    return a && b && a !== b ? a > b : null;
  }
  const [a, b] = [now, base].map((figure) => figure.source.subjectOf(figure).isComparison);
  return a === b ? null : b!;
}

function changesOf(now: SourceFigure, base: SourceFigure): Outcome[] {
  const later = isLater(now, base);
  if (later === false) return [];
  const [a, b] = [valueOf(now, now.powers[0]!), valueOf(base, now.powers[0]!)];
  const difference = a.minus(b);
  const isSure = later && a.isPositive() && b.isPositive();
  const shared = {
    operands: [now, base],
    direction: isSure ? (difference.isNegative() ? 'down' : 'up') : null,
  } as const;
  const [first, second] = [a, b].map((value, at) => `${value.isNegative() ? '−' : ''}${written(at ? base : now)}`);
  const formula = `${first} − ${b.isNegative() ? `(${second})` : second}`;
  const outcomes = [
    { formula, result: difference, isPercent: false, amount: { ...now, digits: difference.abs() } },
    ...(b.isZero() ? [] : [percentOf(`(${formula}) / ${written(base)}`, difference.div(b.abs()))]),
  ];
  return outcomes.map((outcome) => ({ ...outcome, ...shared, operands: [now, base] }));
}

function percentOf(formula: string, ratio: Decimal) {
  const result = ratio.times(100);
  const amount: Amount = { digits: result.abs(), powers: [0], units: [PERCENT], form: 'plain' };
  return { formula, result, isPercent: true, amount };
}

function shareOf(part: SourceFigure, whole: SourceFigure): Outcome[] {
  const ratio = valueOf(part, whole.powers[0]!).div(whole.digits).abs();
  if (isPercent(part) || !ratio.lt(1)) return [];
  return [{ ...percentOf(`${written(part)} / ${written(whole)}`, ratio), operands: [part, whole], direction: null }];
}

function pairsOf(figures: SourceFigure[]): [SourceFigure, SourceFigure][] {
  const isInLine = ({ cell: a }: SourceFigure, { cell: b }: SourceFigure) =>
    !a || !b || a.row === b.row || a.column === b.column;
  return figures.flatMap((a) =>
    figures.filter((b) => isInLine(a, b) && areAlike(a, b)).map((b): [SourceFigure, SourceFigure] => [a, b]),
  );
}

/** What can be worked out from the figures that the claim names, or that support the others of its sentence. */
export function outcomesFor(claim: Claim, sources: Source[], neighbours: SourceFigure[]): Outcome[] {
  const subject = claim.subject();
  const isChange = claim.direction !== null || OF_A_CHANGE.test(subject.sentence);
  const isShareOfWhole = claim.direction === null && isPercent(claim) && OF_A_SHARE.test(subject.sentence);
  if (!isChange && !isShareOfWhole) return [];

  // A margin is a share of revenue, which goes without saying.
  const said = subject.sentence.replace(/\bmargin/i, 'revenue margin');
  const terms = new Set([...subject.named, ...subject.over, ...termsOf(said)]);
  const inProse = [neighbours, ...sources.flatMap((source) => figuresInSentences(source, subject.named))];
  const groups = [
    ...sources.map((source) => figuresInLines(source, terms)),
    ...inProse.map((figures) => figures.filter((figure) => !isYear(figure)).slice(0, MOST_OPERANDS)),
  ];
  const { year: years } = subject.periods;
  const isOwn = ({ cell }: SourceFigure) => !cell || !rivalsOf(cell, subject).length;
  const isOfPeriod = ({ cell }: SourceFigure) => !cell || isInPeriod(cell, subject);
  return groups.flatMap((figures) => {
    const own = new Set(figures.filter(isOwn));
    return pairsOf(figures).flatMap(([a, b]) => {
      const isBase = years.length < 2 || isOfPeriod(b);
      const isOneYear = !a.cell || !b.cell || yearOf(a.cell) === yearOf(b.cell);
      return [
        ...(isChange && own.has(a) && isOfPeriod(a) && isBase ? changesOf(a, b) : []),
        ...(isShareOfWhole && isOneYear && isOfPeriod(a) ? shareOf(a, b) : []),
      ];
    });
  });
}

export const agreesWith = (claim: Claim, { amount, isPercent: isRate }: Outcome): boolean =>
  (!isRate || isPercent(claim)) && agreementOf(claim, amount) !== null;
