// Compares a claim with each source figure that it could be.
import type { Claim } from './claims';
import { agreementOf, type Agreement } from './compare';
import { figureIn, figuresInLines } from './named-figures';
import { rivalsOf } from './rivals';
import type { Source, SourceFigure } from './source';
import { isShare } from './units';

/** A source figure of the claim's size and kind. It supports the claim unless it has a problem. */
export interface Match {
  figure: SourceFigure;
  agreement: Agreement;
  problem: 'wrong_direction' | 'wrong_label' | null;
  /** The figure that the claim names instead. */
  rival?: SourceFigure;
}

/** A small number may stand in a source thousands of times. */
const MOST_TRIED = 200;
const MOST_SUPPORTING = 6;

const isPercent = ({ hasUnit, units }: SourceFigure) => hasUnit && units.every(isShare);

function rivalFor(claim: Claim, figure: SourceFigure): SourceFigure | undefined {
  const rivals = rivalsOf(figure.cell!, claim.subject()).flatMap((cell) => figureIn(figure.source, cell) ?? []);
  const alike = rivals.filter((rival) => isPercent(rival) === isPercent(figure));
  return alike.find((rival) => !agreementOf(claim, rival));
}

function matchOf(claim: Claim, figure: SourceFigure): Match | null {
  const agreement = agreementOf(claim, figure);
  if (!agreement) return null;
  const rival = figure.cell ? rivalFor(claim, figure) : undefined;
  if (rival) return { figure, agreement, problem: 'wrong_label', rival };
  const isOpposite = claim.direction && figure.direction && claim.direction !== figure.direction;
  return { figure, agreement, problem: isOpposite ? 'wrong_direction' : null };
}

export function matchesIn(source: Source, claim: Claim, closeness: 'exact' | 'rounded'): Match[] {
  const matches: Match[] = [];
  let tried = 0;
  let supporting = 0;
  for (const figure of source.candidatesFor(claim, closeness)) {
    const match = matchOf(claim, figure);
    if (match) matches.push(match);
    if (match && !match.problem) supporting++;
    if (supporting === MOST_SUPPORTING) break;
    if (++tried < MOST_TRIED) continue;
    // The rest may hold the very cell that the claim names.
    return [...matches, ...figuresInLines(source, claim.subject().named).flatMap((one) => matchOf(claim, one) ?? [])];
  }
  return matches;
}

/** The terms that the claim and the source figure's own clause or labels share. */
export function sharedTerms(claim: Claim, figure: SourceFigure): string[] {
  const { named } = figure.source.subjectOf(figure);
  return [...claim.subject().named].filter((term) => named.has(term));
}

const NEARBY = 400;

/** In prose: its clause shares no word with the claim, and that of a like figure near it shares several. */
export function seemsOfOtherClause(claim: Claim, figure: SourceFigure): boolean {
  const { size } = claim.subject().named;
  if (figure.cell || figure.form !== 'plain' || !figure.hasUnit || !size || sharedTerms(claim, figure).length)
    return false;
  const { length } = figure.source.page.text;
  const span = { start: Math.max(0, figure.start - NEARBY), end: Math.min(length, figure.end + NEARBY) };
  const isAlike = (other: SourceFigure) => !other.cell && other.hasUnit && other.units[0] === figure.units[0];
  const others = figure.source.figuresIn(span).filter(isAlike);
  return others.some((other) => sharedTerms(claim, other).length >= Math.min(2, size));
}
