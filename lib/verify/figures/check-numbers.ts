import type { Trace } from '../../contract/verification';
import { counted, grouped, listed, shorten } from '../../text/wording';
import type { Criterion, Reason } from '../criteria/numbers-supported';
import type { Finding, Findings } from '../finding';
import type { Examined } from '../record';
import { inDocument, withTraces, worthShowing } from '../tracing/report';
import { cautionsFor } from './cautions';
import { traceOf } from './figure-trace';
import { isFromTool, isTraced } from './support';
import { traceFigures } from './trace-figures';

type Traced = ReturnType<typeof traceFigures>;

const named = ({ text, document }: Trace) => shorten(text, 60) + inDocument(document);

function explained(missing: Trace[]): string {
  const absent = missing.filter(({ problem }) => problem === 'not_found');
  const contradicted = missing.filter(({ problem }) => problem !== 'not_found');
  // Each trace has its own reason. One is enough here.
  const first = [...contradicted, ...absent].find(({ nearest, chain }) => nearest ?? chain);
  return [
    contradicted.length ? `The source contradicts ${listed(contradicted.map(named))}.` : '',
    absent.length ? `No source was found for ${listed(absent.map(named))}.` : '',
    first && (missing.length > 1 ? `As for ${named(first)}: ${first.why}` : first.why),
  ]
    .filter(Boolean)
    .join(' ');
}

function checkTraced({ figures, moments }: Traced, record: Examined): Finding<Reason> {
  const all = [
    ...figures
      .filter(({ claim }) => !claim.inFormula)
      .map((one) => ({ ...one.claim, found: isTraced(one.support), trace: () => traceOf(one) })),
    ...moments.map(({ trace }) => ({ ...trace, trace: () => trace })),
  ];
  const order = [null, ...record.documents().map(({ name }) => name)];
  all.sort((a, b) => order.indexOf(a.document) - order.indexOf(b.document) || a.span.start - b.span.start);
  const traces = worthShowing(all, ({ found }) => found).map(({ trace }) => trace());
  const traced = all.filter(({ found }) => found).length;
  const part = {
    label: 'The figures',
    expected: 'each has a source',
    observed: all.length ? `${grouped(traced)} of ${grouped(all.length)} traced` : 'no figures',
    ...withTraces(traces, record),
  };
  if (traced < all.length) {
    return { ...part, failure: 'number_unsupported', says: explained(traces.filter(({ found }) => !found)) };
  }
  const says = traced
    ? `${counted(traced, 'figure')} traced, and none without a source.`
    : 'There is no figure to trace.';
  return { ...part, says, cautions: cautionsFor(figures, moments, record) };
}

/** A figure that is repeated counts once. */
function checkCount(least: number, { figures, moments }: Traced): Finding<Reason> {
  const count = new Set([
    ...figures
      .filter(({ claim, support }) => !claim.inFormula && isFromTool(support))
      .map(({ claim }) => `${claim.digits}e${claim.powers[0]}`),
    ...moments.flatMap(({ trace }) => (trace.found && trace.evidence_id ? trace.text : [])),
  ]).size;
  const part = { label: 'Figures from a tool', expected: `at least ${grouped(least)}`, observed: grouped(count) };
  const come = `${count ? counted(count, 'figure comes', 'different figures come') : 'No figure comes'} from a file, a tool or the calculator`;
  return count < least
    ? { ...part, failure: 'too_few_numbers', says: `${come}; at least ${grouped(least)} must.` }
    : { ...part, says: least > 1 ? `${come}.` : '' };
}

export function checkNumbersSupported({ min_numbers = 1, allow = [] }: Criterion, record: Examined): Findings<Reason> {
  const traced = traceFigures(record, allow);
  return [checkTraced(traced, record), checkCount(min_numbers, traced)];
}
