// What a spreadsheet may have done to a cell.
import { quote } from '../../text/wording';

const FORMULA_ERROR = /^#(?:NAME\?|REF!|VALUE!|DIV\/0!|NUM!|NULL!|ERROR!|N\/A|#{4,})$/;
/** From twelve digits on, a spreadsheet shows a number in this form, and saves only what it shows. */
const SHORTENED = /^-?\d(?:[.,]\d+)?E\+0?(?:1[1-9]|[2-9]\d|[1-9]\d\d)$/;

/** `="007"` is how a spreadsheet is told to keep text as it is. */
export const cellText = (cell: string): string => /^="([^"]*)"$/.exec(cell)?.[1] ?? cell;

export function damageTo(cell: string): string | undefined {
  if (FORMULA_ERROR.test(cell))
    return `${quote(cell)} is a spreadsheet’s error. If that text is meant, write ="${cell}".`;
  if (!SHORTENED.test(cell)) return undefined;
  return `${quote(cell)} looks like a number that a spreadsheet shortened. Format the column as text and type every digit.`;
}

const numeralIn = (cell: string) => /[.,]?\d(?:[\d.,'’\s]*\d)?/.exec(cell)?.[0] ?? '';
const EITHER_WAY = /^([1-9]\d{0,2})([.,])(\d{3})$/;

/** The decimal mark that a number shows beyond doubt, if only by grouping with the other one. */
function decimalMark(cell: string): string | undefined {
  const numeral = numeralIn(cell);
  const marks = numeral.match(/[.,]/g);
  if (!marks || EITHER_WAY.test(numeral)) return undefined;
  const last = marks.at(-1);
  return marks.at(-2) !== last ? last : last === '.' ? ',' : '.';
}

/**
 * Alone, 1,234 is a thousand and more, and 1.234 is not. The check that this returns objects to both where the
 * file's other numbers, or failing those its separator, suggest decimal commas.
 */
export function ambiguityAmong(numbers: string[], separator: string): (cell: string) => string | undefined {
  const witness = numbers.find((cell) => decimalMark(cell) === ',');
  const isEuropean = separator === ';' && !numbers.some((cell) => decimalMark(cell) === '.');
  if (!witness && !isEuropean) return () => undefined;
  const why = witness ? `${quote(witness)} in this file suggests` : 'semicolons between cells suggest';
  return (cell) => {
    const [, whole, mark, rest] = EITHER_WAY.exec(numeralIn(cell)) ?? [];
    if (!mark) return undefined;
    return `${quote(cell)} can be read in two ways, because ${why} decimal commas. Write ${whole}${rest} for the whole number, or ${whole},${rest}0 for the decimal.`;
  };
}
