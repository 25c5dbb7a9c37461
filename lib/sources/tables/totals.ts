// A row of totals among the others would double every sum.
import { quote, shorten } from '../../text/wording';
import type { Column } from './columns';

const TOTAL =
  /^(?:(?:grand |sub-? ?)?total[es]?|sum|(?:gesamt|zwischen)?summe|gesamt|totaal|somme|合計|合计)(?!\p{L})/iu;
const HALF_A_CENT = 0.005;

const isTotalLabel = (value: unknown): value is string => typeof value === 'string' && TOTAL.test(value);

function endsInItsSum({ values }: Column): boolean {
  const last = values.at(-1);
  if (typeof last !== 'number' || last === 0) return false;
  const all = values.reduce((sum: number, value) => sum + (typeof value === 'number' ? value : 0), 0);
  return Math.abs(all - 2 * last) < HALF_A_CENT + Math.abs(last) * 1e-12;
}

/** Only arithmetic tells a total from a customer called Total. */
function endsInTotals(columns: Column[]): boolean {
  const texts = columns.filter(({ type }) => type === 'text').map(({ values }) => values);
  const isLabelled = columns.some(({ values }) => isTotalLabel(values.at(-1)));
  const isUnlabelled = texts.length > 0 && texts.every((values) => values.at(-1) === null && values.length > 3);
  return (isLabelled || isUnlabelled) && columns.some(endsInItsSum);
}

/** Takes a last row that is the sum of the others out of the columns. Gives the notes on it, and on rows like it. */
export function removeTotals(columns: Column[]): string[] {
  const notes: string[] = [];
  if (endsInTotals(columns)) {
    const row = columns.map(({ values }) => values.pop()).filter((value) => value !== null);
    notes.push(`The last row is the total of the others, and is left out: ${shorten(row.join(' | '), 200)}.`);
  }
  const label = columns
    .slice(0, 2)
    .map(({ values }) => values.find(isTotalLabel))
    .find(Boolean);
  if (label) notes.push(`The row ${quote(shorten(label, 40))} may be a total of others. If so, leave it out of sums.`);
  return notes;
}
