// Says in a sentence why a figure is not supported.
import type Decimal from 'decimal.js';
import { textAt } from '../../text/span';
import { quote, shorten } from '../../text/wording';
import { labelText } from './labels';
import type { SourceFigure } from './source';
import type { Step } from './steps';
import { isTraced, stepOf, type Recomputed } from './support';
import type { Checked } from './trace-figures';
import { COUNT, isMoney, isShare, PERCENT, type Unit } from './units';
import type { Fault } from './verdict';

/** Grouped, and with no more places than it takes to see what was rounded. */
export function readable(value: Decimal): string {
  const [whole, places] = shorten(value.toFixed(), 40).split('.') as [string, string?];
  const kept = places && shorten(places, places.search(/[^0]/) + 7);
  return whole.replace(/\B(?=(?:\d{3})+$)/g, ',') + (kept ? `.${kept}` : '');
}

export const resultText = ({ result, isPercent }: Recomputed): string =>
  isPercent ? `${readable(result.toDecimalPlaces(2))}%` : readable(result);

const SCALES: Record<number, string> = {
  [-2]: 'cents', 3: 'thousands', 5: 'lakhs', 6: 'millions', 7: 'crores', 9: 'billions', 12: 'trillions',
}; // prettier-ignore

const UNIT_AFTER = /^ ?(?:%|per ?cent(?:age points?)?|basis points?)/;

/** As the source prints it, with a scale that it states elsewhere: "$ 22,956 (in thousands)". */
export function described(figure: SourceFigure): string {
  const { text } = figure.source.page;
  const before = /[-−+]?\p{Sc}? ?$/u.exec(text.slice(Math.max(0, figure.start - 3), figure.start))![0].trimStart();
  const after = UNIT_AFTER.exec(text.slice(figure.end, figure.end + 20))?.[0] ?? '';
  const written = shorten(figure.cell?.text.replace(/\s+/g, ' ') ?? before + textAt(text, figure) + after, 60);
  const scale = SCALES[figure.powers[0]!];
  return scale && !/\p{L}/u.test(written) ? `${written} (in ${scale})` : written;
}

function placeOf({ cell }: SourceFigure): string {
  const labels = cell ? [labelText(cell.row), labelText(cell.column)].filter(Boolean) : [];
  return labels.length ? ` for ${labels.map((label) => quote(label, 80)).join(', ')}` : '';
}

function kindOf({ units, hasUnit }: SourceFigure): string {
  if (!hasUnit) return 'not in the unit that is given here';
  const [unit] = units as [Unit];
  if (unit === PERCENT) return 'a percentage';
  if (unit === COUNT) return unit.name;
  return `in ${units.length > 1 && units.every(isMoney) ? unit.name.split(' ').at(-1) : unit.name}`;
}

/** Why the calculation that gave a figure does not support it. */
function flawOf(first: Step): string {
  const untracedIn = ({ operands }: Step) => operands.find(({ support }) => !isTraced(support));
  let step = first;
  for (let inner: Step | null = first; inner; inner = stepOf(untracedIn(inner)?.support ?? null)) step = inner;

  const operand = untracedIn(step);
  const expression = shorten(step.calculation.source, 80);
  if (operand) return `The ${shorten(operand.text, 60)} in ${expression} has no source.`;
  return `The result of ${expression} depends on no number that has a source.`;
}

function aboutFigure(
  { claim }: Checked,
  problem: Fault['problem'],
  figure: SourceFigure,
  rival?: SourceFigure,
): string {
  const has = `The source has ${described(figure)}${placeOf(figure)}`;
  switch (problem) {
    case 'wrong_kind':
      return `${has}, which is ${!figure.hasUnit && claim.units.every(isShare) ? 'no percentage' : kindOf(figure)}.`;
    case 'wrong_scale':
      return `${has}, which is on another scale.`;
    case 'wrong_direction':
      return `${has}, but there it is ${figure.direction === 'up' ? 'a rise or a gain' : 'a fall or a loss'}.`;
    case 'wrong_label':
      return `${has}, and ${described(rival!)}${placeOf(rival!)}.`;
    default:
      return `${has}.`;
  }
}

export function whyNot(checked: Checked, { problem, nearly }: Fault): string {
  const flawed = stepOf(checked.support);
  if (flawed) return flawOf(flawed);
  if (!nearly) return 'Nothing that was read or calculated has this value.';
  if ('figure' in nearly) return aboutFigure(checked, problem, nearly.figure, nearly.rival);
  if ('outcome' in nearly)
    return `The source’s figures give ${nearly.outcome.formula} = ${resultText(nearly.outcome)}.`;
  const { source } = nearly.step.calculation;
  const scale = SCALES[nearly.step.result.powers[0]!];
  const is = problem === 'wrong_kind' ? 'in another unit' : scale ? `in ${scale}` : 'without that scale';
  return `The result of ${shorten(source, 80)} is, like its operands, ${is}.`;
}
