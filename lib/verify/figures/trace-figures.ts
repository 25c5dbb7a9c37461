// Gives each figure of the answer and its documents a verdict.
import Decimal from 'decimal.js';
import type { Trace } from '../../contract/verification';
import { lastAtOrBefore } from '../../text/span';
import { queryResults } from '../queries';
import type { Examined } from '../record';
import { traceMoments } from '../tracing/moments/trace-moments';
import { writingsOf } from '../tracing/report';
import { claimsIn, type Claim } from './claims';
import { querySource } from './query-source';
import { yearOf } from './rivals';
import { sourcesIn } from './sources';
import { Steps } from './steps';
import { figureOf, isTraced } from './support';
import { firstVerdict, lastVerdict, type Grounds, type Verdict } from './verdict';

export interface Checked extends Verdict {
  claim: Claim;
}

function groundsOf(record: Examined, allow: readonly (string | number)[]): Grounds {
  const sources = sourcesIn(record);
  const steps = new Steps(sources, allow);
  const isLiteralTraced = (literal: number) =>
    allow.some((typed) => Number(typed) === literal) ||
    isTraced(steps.traceOperand({ value: new Decimal(literal), percent: false }, { isConstant: false }).support);

  // Each may calculate with what came before it.
  const queries = new Map(queryResults(record).map((result) => [result.evidence, result]));
  const calculations = new Map(record.calculations().map((calculation) => [calculation.evidence, calculation]));
  for (const evidence of record.evidence) {
    if (calculations.has(evidence)) steps.add(calculations.get(evidence)!);
    if (queries.has(evidence)) sources.push(querySource(queries.get(evidence)!, isLiteralTraced));
  }
  return { sources, steps };
}

/** Tells the claims that are no part of a date, a time or an identifier. */
function outsideOf(moments: Trace[]): (claim: Claim) => boolean {
  const byDocument = new Map<string | null, { starts: number[]; ends: number[] }>();
  for (const { document, span } of moments.toSorted((a, b) => a.span.start - b.span.start)) {
    if (!byDocument.has(document)) byDocument.set(document, { starts: [], ends: [] });
    byDocument.get(document)!.starts.push(span.start);
    byDocument.get(document)!.ends.push(span.end);
  }
  return ({ document, start }) => {
    const { starts = [], ends = [] } = byDocument.get(document) ?? {};
    return start >= (ends[lastAtOrBefore(starts, start)] ?? 0);
  };
}

/** In "rose from A to B" with no year named, A is the earlier figure of its row. */
function baseIfLater(claims: Claim[], firsts: Pick<Verdict, 'support'>[], index: number) {
  const figure = figureOf(firsts[index]!.support);
  if (!figure?.cell) return null;
  const subject = claims[index]!.subject();
  if (!subject.isStart || subject.possiblePeriods.year.length) return null;
  const [rival] = [index - 1, index + 1].flatMap((at) => {
    const other = figureOf(firsts[at]?.support ?? null);
    const isInRow = other?.cell?.row === figure.cell!.row && claims[at]!.subject().sentence === subject.sentence;
    return isInRow && yearOf(other.cell!)! < yearOf(figure.cell!)! ? other : [];
  });
  return rival ? { figure, rival } : null;
}

const NEIGHBOURS = 6;
/** Past this many, the verdict is settled, and the rest are not worked out again or explained. */
const MOST_FAULTS = 200;

function checkAll(claims: Claim[], grounds: Grounds): Checked[] {
  const firsts = claims.map((claim) => firstVerdict(claim, grounds));
  let faults = 0;
  return claims.map((claim, index) => {
    const first = firsts[index]!;
    const later = baseIfLater(claims, firsts, index);
    if (later) return { claim, support: null, fault: { problem: 'wrong_label', nearly: later } };
    if (isTraced(first.support) || claim.inFormula) return { claim, support: first.support };
    if (faults > MOST_FAULTS) return { claim, support: first.support, fault: { problem: 'not_found' } };

    const from = Math.max(0, index - NEIGHBOURS);
    const neighbours = claims
      .slice(from, index + NEIGHBOURS)
      .flatMap((other, at) =>
        other.subject().sentence === claim.subject().sentence ? (figureOf(firsts[from + at]!.support) ?? []) : [],
      );
    const verdict = lastVerdict(claim, first, neighbours, grounds);
    if (verdict.fault) faults++;
    return { claim, ...verdict };
  });
}

export function traceFigures(record: Examined, allow: readonly (string | number)[]) {
  const writings = writingsOf(record);
  const grounds = groundsOf(record, allow);
  const passages = grounds.sources.map(({ passage }) => passage);
  const moments = traceMoments(record, writings, passages);
  const claims = writings.flatMap(claimsIn).filter(outsideOf(moments.map(({ trace }) => trace)));
  return { figures: checkAll(claims, grounds), moments };
}
