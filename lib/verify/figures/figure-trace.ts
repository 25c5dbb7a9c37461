// Turns what supports a figure into what a reader is shown.
import type { Origin, Trace } from '../../contract/verification';
import { textAt } from '../../text/span';
import { shorten } from '../../text/wording';
import { nowhere, originIn } from '../tracing/origins';
import { labelText } from './labels';
import type { SourceFigure } from './source';
import type { Step } from './steps';
import { isTraced, stepOf, type Recomputed, type Support } from './support';
import type { Checked } from './trace-figures';
import type { Fault } from './verdict';
import { described, resultText, whyNot } from './why';

const MAX_CHAIN = 40;

function originOfFigure(text: string, figure: SourceFigure): Origin {
  const { source, cell } = figure;
  const row = cell && labelText(cell.row);
  const column = cell && labelText(cell.column);
  const { query } = source.options;
  return {
    ...originIn(source.passage, figure, text),
    ...(row && { row: shorten(row) }),
    ...(column && { column: shorten(column) }),
    ...(query && { query: shorten(query, 2000) }),
  };
}

function originOfFormula(text: string, formula: string, result: string): Origin {
  const lead = `${shorten(formula, 240)} = `;
  const excerpt = lead + shorten(result, 60);
  return { ...nowhere(text), found: true, excerpt, match: { start: lead.length, end: excerpt.length } };
}

function originOfStep(text: string, { calculation, flaw }: Step): Origin {
  const { source, result, evidence } = calculation;
  return {
    ...originOfFormula(text, source, result.toFixed()),
    found: !flaw,
    basis: 'calculation',
    evidence_id: evidence.id,
    source: evidence.tool,
  };
}

function originOfRecomputed(text: string, recomputed: Recomputed): Origin {
  return { ...originOfFormula(text, recomputed.formula, resultText(recomputed)), basis: 'recomputed' };
}

function originOf(text: string, support: Support | null): Origin {
  switch (support?.by) {
    case 'source':
      return originOfFigure(text, support.figure);
    case 'calculation':
      return originOfStep(text, support.step);
    case 'recomputed':
      return originOfRecomputed(text, support.recomputed);
    case 'constant':
      return { ...nowhere(text), found: true, basis: 'constant' };
    default:
      return nowhere(text);
  }
}

/** Depth first. A calculation that is used twice is opened once, and of too many operands those at fault stay. */
function chainOf(first: Step): NonNullable<Trace['chain']> {
  const chain: NonNullable<Trace['chain']> = [];
  const opened = new Set<Step>();
  function open(step: Step, depth: number) {
    opened.add(step);
    const atFault = step.operands.filter(({ support }) => !isTraced(support));
    const isCrowded = atFault.length && chain.length + step.operands.length > MAX_CHAIN / 2;
    for (const { text, support } of isCrowded ? atFault : step.operands) {
      if (chain.length === MAX_CHAIN) return;
      chain.push({ ...originOf(shorten(text, 60), support), depth });
      const inner = stepOf(support);
      if (inner && !opened.has(inner)) open(inner, depth + 1);
    }
  }
  open(first, 1);
  return chain;
}

function nearestOf(nearly: NonNullable<Fault['nearly']>): Origin {
  if ('figure' in nearly) return originOfFigure(described(nearly.figure), nearly.figure);
  if ('step' in nearly) return originOfStep(shorten(nearly.step.calculation.result.toFixed(), 60), nearly.step);
  return originOfRecomputed(resultText(nearly.outcome), nearly.outcome);
}

const operandOf = (figure: SourceFigure) => ({
  ...originOfFigure(textAt(figure.source.page.text, figure), figure),
  depth: 1,
});

export function traceOf(checked: Checked): Trace {
  const { claim, support, fault } = checked;
  const step = stepOf(support);
  return {
    ...originOf(shorten(claim.text), support),
    span: claim.span,
    document: claim.document,
    ...(step && { chain: chainOf(step) }),
    ...(support?.by === 'recomputed' && { chain: support.recomputed.operands.map(operandOf) }),
    ...(fault && { problem: fault.problem, why: whyNot(checked, fault) }),
    ...(fault?.nearly && { nearest: nearestOf(fault.nearly) }),
  };
}
