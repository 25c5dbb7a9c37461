import type Decimal from 'decimal.js';
import type { Caution } from '../../contract/verification';
import { counted, grouped, listed, shorten } from '../../text/wording';
import type { Criterion, Reason } from '../criteria/numbers-supported';
import type { Finding, Findings } from '../finding';
import type { Examined } from '../record';
import { faultOf, traceOf } from './figure-trace';
import { figuresIn, type Figure } from './figures';
import { readBackIn } from './number-index';
import { cautionAbout, inDocument, withTraces, worthShowing, writingsOf } from './report';
import { isFromTool, isTraced, statedOf, stepOf, supportIn, type Support } from './support';

interface Checked extends Figure {
  support: Support | null;
}

const named = ({ text, document }: Figure) => shorten(text, 60) + inDocument(document);

/** Grouped, and with no more places than it takes to see what was rounded. */
function readable(value: Decimal): string {
  const [whole, places] = shorten(value.toFixed(), 40).split('.') as [string, string?];
  const kept = places && shorten(places, places.search(/[^0]/) + 7);
  return whole.replace(/\B(?=(?:\d{3})+$)/g, ',') + (kept ? `.${kept}` : '');
}

const isFromMessage = ({ support }: Checked) => statedOf(support)?.passage.basis === 'message';

/** The 4.2 of "4.2 million" with no scale, or a cell of a table "in millions" under "in billions". */
function losesScale({ support, values }: Checked): boolean {
  const stated = statedOf(support);
  const { implied } = values[0]!;
  if (!stated?.power) return false;
  return implied?.length ? !implied.includes(stated.power) : stated.form === 'digits';
}

function cautionsFor(figures: Checked[], inFormulas: Checked[], record: Examined): Caution[] {
  const steps = new Set(figures.flatMap(({ support }) => stepOf(support) ?? []));
  for (const step of steps) for (const { support } of step.operands) steps.add(stepOf(support) ?? step);
  const operands = [...steps].flatMap((step) => step.operands);
  const rounded = [...figures, ...operands].flatMap(({ text, support }) =>
    support?.rounded ? `${shorten(text, 60)} from ${readable(support.from.value)}` : [],
  );
  const isReadBack = readBackIn(record);
  const readBack = [...figures, ...operands].flatMap(({ text, support }) => {
    const stated = statedOf(support);
    return stated && isReadBack(stated) ? shorten(text, 60) : [];
  });
  const unchecked = inFormulas.filter(({ support }) => !isTraced(support));
  return [
    ...cautionAbout('rounded', 'Rounded', rounded),
    ...cautionAbout('from_message', 'Found only in the message', figures.filter(isFromMessage).map(named)),
    ...cautionAbout('scaled', 'Shown without the scale that the source gives', figures.filter(losesScale).map(named)),
    ...cautionAbout('read_back', 'Returned by a server only after the model had sent it there', readBack),
    ...cautionAbout('untraced_fraction', 'Part of a fraction or power, and without a source', unchecked.map(named)),
  ];
}

function checkTraced(figures: Checked[], inFormulas: Checked[], record: Examined): Finding<Reason> {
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
    return { ...part, says, cautions: cautionsFor(figures, inFormulas, record) };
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
function checkCount(least: number, figures: Checked[]): Finding<Reason> {
  const fromTools = figures.filter(({ support }) => isFromTool(support));
  const count = new Set(fromTools.map(({ values }) => values[0]!.value.toString())).size;
  const part = { label: 'Figures from a tool', expected: `at least ${grouped(least)}`, observed: grouped(count) };
  const come = `${count ? counted(count, 'figure comes', 'different figures come') : 'No figure comes'} from a file, a tool or the calculator`;
  return count < least
    ? { ...part, failure: 'too_few_numbers', says: `${come}; at least ${grouped(least)} must.` }
    : { ...part, says: least > 1 ? `${come}.` : '' };
}

export function checkNumbersSupported({ min_numbers = 1, allow = [] }: Criterion, record: Examined): Findings<Reason> {
  const written = writingsOf(record).flatMap(figuresIn);
  const supportOf = supportIn(
    record,
    written.flatMap(({ values }) => values),
    allow,
  );
  const checked = written.map((figure) => ({ ...figure, support: supportOf(figure.values) }));
  const figures = checked.filter(({ inFormula }) => !inFormula);
  const inFormulas = checked.filter(({ inFormula }) => inFormula);
  return [checkTraced(figures, inFormulas, record), checkCount(min_numbers, figures)];
}
