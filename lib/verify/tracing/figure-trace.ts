// Turns what supports a figure into what a reader is shown.
import type { Origin, Trace } from '../../contract/verification';
import { shorten } from '../../text/wording';
import type { Figure } from './figures';
import { nowhere, originIn } from './origins';
import { isTraced, statedOf, stepOf, type Step, type Support } from './support';

const MAX_CHAIN = 40;

function originOf(text: string, support: Support | null): Origin {
  const stated = statedOf(support);
  const step = stepOf(support);
  if (stated?.span) return originIn(stated.passage, stated.span, text);
  if (stated) {
    const name = { ...stated.passage, text: stated.passage.source! };
    const start = name.text.indexOf(stated.value.toString());
    return {
      ...originIn({ ...name, locate: () => name.locate(0) }, { start, end: start + 4 }, text),
      location: 'file name',
    };
  }
  if (!step) return support ? { ...nowhere(text), found: true, basis: 'constant' } : nowhere(text);
  const { source, result, evidence } = step.calculation;
  const lead = `${shorten(source, 240)} = `;
  const excerpt = lead + shorten(result.toFixed(), 60);
  return {
    ...nowhere(text),
    found: !step.flaw,
    basis: 'calculation',
    evidence_id: evidence.id,
    source: evidence.tool,
    excerpt,
    match: { start: lead.length, end: excerpt.length },
  };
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

export function traceOf({ text, span, document }: Figure, support: Support | null): Trace {
  const step = stepOf(support);
  return { ...originOf(shorten(text), support), span, document, ...(step && { chain: chainOf(step) }) };
}

/** Why the calculation that gave a figure does not support it, as a sentence. */
export function faultOf(first: Step): string {
  const untracedIn = ({ operands }: Step) => operands.find(({ support }) => !isTraced(support));
  let step = first;
  for (let inner: Step | null = first; inner; inner = stepOf(untracedIn(inner)?.support ?? null)) step = inner;

  const operand = untracedIn(step);
  const expression = shorten(step.calculation.source, 80);
  if (operand) return `The ${shorten(operand.text, 60)} in ${expression} has no source.`;
  return `The result of ${expression} depends on no number that has a source.`;
}
