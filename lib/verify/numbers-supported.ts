import type { CriterionOf } from '../contract/criteria';
import type { Caution } from '../contract/verification';
import { counted, grouped, listed, shorten } from '../text/wording';
import type { Finding, Findings } from './finding';
import type { Examined } from './record';
import { faultOf, traceOf } from './tracing/figure-trace';
import { figuresIn, type Figure } from './tracing/figures';
import { cautionAbout, inDocument, withTraces, worthShowing, writingsOf } from './tracing/report';
import { isTraced, statedOf, stepOf, supportIn, type Support } from './tracing/support';

interface Checked extends Figure {
  support: Support | null;
}

const named = ({ text, document }: Figure) => shorten(text, 60) + inDocument(document);

const isFromMessage = ({ support }: Checked) => statedOf(support)?.passage.basis === 'message';

function cautionsFor(figures: Checked[]): Caution[] {
  const steps = new Set(figures.flatMap(({ support }) => stepOf(support) ?? []));
  for (const step of steps) for (const { support } of step.operands) steps.add(stepOf(support) ?? step);
  const operands = [...steps].flatMap((step) => step.operands);
  const rounded = [...figures, ...operands].flatMap(({ text, support }) =>
    support?.rounded ? `${shorten(text, 60)} from ${shorten(support.from.value.toFixed(), 20)}` : [],
  );
  const unscaled = figures.filter(
    ({ support, readings }) => statedOf(support)?.form === 'digits' && !readings[0]!.implied?.length,
  );
  return [
    ...cautionAbout('rounded', 'Rounded', rounded),
    ...cautionAbout('from_message', 'Found only in the message', figures.filter(isFromMessage).map(named)),
    ...cautionAbout('scaled', 'Shown without the scale that the source gives', unscaled.map(named)),
  ];
}

function checkTraced(figures: Checked[], record: Examined): Finding {
  const shown = worthShowing(figures, ({ support }) => isTraced(support));
  const traces = shown.map((figure) => traceOf(figure, figure.support));
  const missing = figures.filter(({ support }) => !isTraced(support));
  const part = {
    label: 'The figures',
    expected: 'each has a source',
    observed: figures.length
      ? `${grouped(figures.length - missing.length)} of ${grouped(figures.length)} traced`
      : 'no figures',
    ...withTraces(traces, record),
  };
  if (!missing.length) {
    const says = figures.length
      ? `${counted(figures.length, 'figure')} traced, and none without a source.`
      : 'There is no figure to trace.';
    return { ...part, says, cautions: cautionsFor(figures) };
  }
  const faults = new Set(
    missing
      .flatMap(({ support }) => stepOf(support) ?? [])
      .slice(0, 3)
      .map(faultOf),
  );
  const says = [`No source was found for ${listed(missing.map(named))}.`, ...faults].join(' ');
  return { ...part, failure: 'number_unsupported', says };
}

/** A figure that is repeated counts once. */
function checkCount(least: number, figures: Checked[]): Finding {
  const fromTools = figures.filter(
    (one) => isTraced(one.support) && one.support!.from !== 'constant' && !isFromMessage(one),
  );
  const count = new Set(fromTools.map(({ readings }) => readings[0]!.value.toString())).size;
  const part = { label: 'Figures from a tool', expected: `at least ${grouped(least)}`, observed: grouped(count) };
  const come = `${count ? counted(count, 'figure comes', 'different figures come') : 'No figure comes'} from a file, a tool or the calculator`;
  return count < least
    ? { ...part, failure: 'too_few_numbers', says: `${come}; at least ${grouped(least)} must.` }
    : { ...part, says: `${come}.` };
}

export function checkNumbersSupported(
  { min_numbers = 1, allow = [] }: CriterionOf<'numbers_supported'>,
  record: Examined,
): Findings {
  const written = writingsOf(record).flatMap(figuresIn);
  const supportOf = supportIn(
    record,
    written.flatMap(({ readings }) => readings),
    allow,
  );
  const figures = written.map((figure) => ({ ...figure, support: supportOf(figure.readings) }));
  return [checkTraced(figures, record), checkCount(min_numbers, figures)];
}
