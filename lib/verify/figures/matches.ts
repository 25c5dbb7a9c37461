// Compares a claim with each source figure that it could be.
import type { Claim } from './claims';
import { agreementOf, type Agreement } from './compare';
import { figuresInLines, figuresOfCell } from './named-figures';
import { isPlainlyNamed, rivalsOf, twinsOf } from './rivals';
import type { Source, SourceFigure } from './source';
import { isPercent } from './units';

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

function rivalFor(claim: Claim, figure: SourceFigure): SourceFigure | undefined {
  const { cell, source } = figure;
  const cells = [...rivalsOf(cell!, claim.subject()), ...twinsOf(cell!, claim.subject(), source.tables)];
  const alike = cells.map((rival) =>
    figuresOfCell(source, rival).filter((one) => isPercent(one) === isPercent(figure)),
  );
  return alike.find((figures) => figures.length && !figures.some((one) => agreementOf(claim, one)))?.[0];
}

type Sized = Pick<Match, 'figure' | 'agreement'>;

function sized(claim: Claim, figure: SourceFigure): Sized[] {
  const agreement = agreementOf(claim, figure);
  return agreement ? [{ figure, agreement }] : [];
}

function matchOf(claim: Claim, { figure, agreement }: Sized): Match {
  const rival = figure.cell ? rivalFor(claim, figure) : undefined;
  if (rival) return { figure, agreement, problem: 'wrong_label', rival };
  const isOpposite = claim.direction && figure.direction && claim.direction !== figure.direction;
  return { figure, agreement, problem: isOpposite ? 'wrong_direction' : null };
}

function* candidatesIn(source: Source, claim: Claim, closeness: 'exact' | 'rounded'): Generator<Sized> {
  let tried = 0;
  for (const figure of source.candidatesFor(claim, closeness)) {
    yield* sized(claim, figure);
    tried++;
    if (tried < MOST_TRIED) continue;
    // The rest may hold the very cell that the claim names.
    for (const named of figuresInLines(source, claim.subject().named)) yield* sized(claim, named);
    return;
  }
}

export function matchesIn(source: Source, claim: Claim, closeness: 'exact' | 'rounded'): Match[] {
  const inCells: Sized[] = [];
  const matches: Match[] = [];
  const isEnough = () => matches.filter(({ problem }) => !problem).length >= MOST_SUPPORTING;
  for (const candidate of candidatesIn(source, claim, closeness)) {
    const { cell } = candidate.figure;
    if (cell && !isPlainlyNamed(cell, claim.subject())) {
      inCells.push(candidate);
      continue;
    }
    matches.push(matchOf(claim, candidate));
    if (isEnough() || (cell && !matches.at(-1)!.problem)) return matches;
  }
  // These need a search of their tables' labels.
  for (const candidate of inCells) if (!isEnough()) matches.push(matchOf(claim, candidate));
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
