// Reads a numeral in its surroundings: the unit beside it, its table's labels and scale, and the words that lead to it.
import Decimal from 'decimal.js';
import { asciiDigits } from '../../text/numeral';
import { lastAtOrBefore, matchAt } from '../../text/span';
import type { Cell, Table } from '../../text/tables/table';
import { tablesIn } from '../../text/tables/tables';
import { CellMeanings } from './cell-meanings';
import { directionInProse, directionInTable } from './direction';
import type { Amount, Figure, Numeral } from './figure';
import { declarationsIn, declarationsNear, IN_CENTS, type Declaration } from './scales';
import { termsOf } from './terms';
import {
  ANY_MONEY,
  FRACTION,
  isMoney,
  isShare,
  OTHER,
  PERCENT,
  unitsAround,
  unitsNamedIn,
  unitsOfRange,
  type Unit,
} from './units';

const CENTS_AFTER = /[*_]{0,3}[ -]?(?:¢|cents?\b|pence\b)/y;
const POINTS_AFTER = /[*_]{0,3}[ -]?(?:points?|pts?)\b/y;
const WORD_AFTER = / \p{Ll}+/uy;
/** As in `Margin (%): 12.8` or `amount_cents=4999`. */
const FIELD_BEFORE = /(?<=([^\n,;.|{]{1,60})["*]{0,2} ?[:=] {0,4}["*]{0,2}-?)/y;

type Meaning = Pick<Figure, 'powers' | 'units' | 'hasUnit'>;

export const unstatedUnits = (digits: Decimal): Unit[] =>
  digits.lt(1) && !digits.isZero() ? [OTHER, ANY_MONEY, FRACTION] : [OTHER, ANY_MONEY];

export const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];

export class FigureText {
  readonly text: string;
  readonly declarations: Declaration[];
  readonly declaredAt: (offset: number) => Declaration[];
  private read?: { tables: Table[]; cells: Cell[]; starts: number[]; meanings: CellMeanings };

  constructor(
    text: string,
    private readonly format: string | undefined,
  ) {
    this.text = asciiDigits(text);
    this.declarations = declarationsIn(this.text);
    this.declaredAt = declarationsNear(this.text, this.declarations);
  }

  get tables(): Table[] {
    return this.readTables().tables;
  }

  cellAt(offset: number): Cell | null {
    const { cells, starts } = this.readTables();
    const cell = cells[lastAtOrBefore(starts, offset)];
    return cell && offset < cell.end ? cell : null;
  }

  /** The last two lines above it, unless they are sentences. */
  titleOf({ start, style }: Table): string {
    const above =
      style === 'fields'
        ? []
        : this.text
            .slice(Math.max(0, start - 300), start)
            .split('\n')
            .slice(0, -1);
    const lines = above.filter((line) => line.trim()).slice(-2);
    return lines.slice(lines.findLastIndex((line) => /\.\s*$|[\t|]/.test(line)) + 1).join(' | ');
  }

  figureOf(numeral: Numeral): Figure {
    const { start, end, form } = numeral;
    const digits = new Decimal(numeral.digits);
    const plain = { start, end, form, digits, direction: null, cell: null };
    if (form !== 'plain') return { ...plain, powers: [0], units: [OTHER], hasUnit: false };

    const found = this.cellAt(start);
    const before = found ? this.text.slice(found.start, start) : '';
    const isFootnote = /\d/.test(before) && /^\(\d\)/.test(this.text.slice(start - 1, end + 1));
    const cell = isFootnote ? null : found;
    const isFirst = cell && !/\d/.test(before);
    const direction = isFirst ? directionInTable(cell, this.titleOf(cell.table)) : directionInProse(this.text, numeral);
    return { ...plain, ...this.meaningOf(numeral, digits, cell), direction, cell };
  }

  private readTables() {
    if (!this.read) {
      const tables = tablesIn(this.text, this.format);
      const cells = tables.flatMap(({ rows }) => rows.flatMap((row) => row.cells)).sort((a, b) => a.start - b.start);
      const meanings = new CellMeanings(tables, this);
      this.read = { tables, cells, starts: cells.map(({ start }) => start), meanings };
    }
    return this.read;
  }

  private meaningOf(numeral: Numeral, digits: Decimal, cell: Cell | null): Meaning {
    const { text } = this;
    const written = unitsAround(text, numeral);
    // "$0.50 cents" is half a dollar.
    const isInCents = !written.length && matchAt(CENTS_AFTER, text, numeral.end);
    if (isInCents) return { powers: [-2], units: [ANY_MONEY], hasUnit: true };
    // In a table, points are percentage points.
    if (cell && matchAt(POINTS_AFTER, text, numeral.end))
      return { powers: [0], units: [PERCENT, OTHER], hasUnit: false };
    const around = cell ? this.readTables().meanings.of(cell, written) : this.inProse(numeral, written);
    const units = around.hasUnit ? around.units : distinct([...around.units, ...unstatedUnits(digits)]);
    const isMoneyOnly = !around.hasUnit && around.units.some(isMoney);
    const powers = units.every(isShare) ? [0] : around.powers;
    return {
      hasUnit: around.hasUnit,
      units: isMoneyOnly ? units.filter((one) => one !== ANY_MONEY && one !== FRACTION) : units,
      powers: powersOf(numeral, powers),
    };
  }

  private inProse({ start, end }: Numeral, written: Unit[]): Meaning {
    const field = matchAt(FIELD_BEFORE, this.text, start)?.[1] ?? '';
    if (!written.length && IN_CENTS.test(field)) return { powers: [-2], units: [ANY_MONEY], hasUnit: true };
    const possible = matchAt(POINTS_AFTER, this.text, end)
      ? [PERCENT]
      : [...unitsNamedIn(field), ...unitsOfRange(this.text, end)];
    // Under "in millions", "$84" may be in millions, but "84 ships" are not.
    const mayBeScaled = written.some(isMoney) || !termsOf(matchAt(WORD_AFTER, this.text, end)?.[0] ?? '').length;
    const declared = mayBeScaled ? this.declaredAt(start).map(({ power }) => power) : [];
    return { powers: [0, ...declared], units: written.length ? written : possible, hasUnit: written.length > 0 };
  }
}

function powersOf({ power, possiblePower }: Numeral, around: Amount['powers']): Amount['powers'] {
  if (power !== undefined) return [power];
  return distinct(possiblePower ? [possiblePower, 0] : around);
}
