// The unit and the scale that a table gives to a cell.
import type { Cell, Column, Row, Table } from '../../text/tables/table';
import type { Figure } from './figure';
import { declarationsByTable, declarationsIn, IN_CENTS, powersInProse, powersUnder, type Declaration } from './scales';
import { ANY_MONEY, isMoney, isShare, PERCENT, unitsAround, unitsNamedIn, type Unit } from './units';

/** What a row's or a column's labels say, and what its cells' own signs suggest. */
interface Says {
  declarations: Declaration[];
  units: Unit[];
  isInCents: boolean;
  signs: Unit[];
}

/** These may well be percentages without saying so. */
const OFTEN_A_SHARE =
  /(?<![a-z])(?:margin|rate|share|growth|change|yield|return|ratio|discount|yoy|humidity|probability|occupancy|turnout|inflation|unemployment|accuracy|coverage|utili[sz]ation)s?(?![a-z])/i;
const SAMPLED_CELLS = 40;

function signsOf({ text }: Cell): Unit[] {
  const { 0: digits, index } = /\d[\d.,]*/.exec(text)!;
  return unitsAround(text, { start: index, end: index + digits.length });
}

function saysOf(labels: string[], cells: Cell[] = []): Says {
  const label = labels.join(' | ');
  return {
    declarations: declarationsIn(label),
    units: unitsNamedIn(label),
    isInCents: IN_CENTS.test(label.replace(/\bCents/, 'cents')),
    signs: [
      ...new Set(
        cells
          .slice(0, SAMPLED_CELLS)
          .filter(({ text }) => /[^\d.,() -]/.test(text))
          .flatMap(signsOf),
      ),
    ],
  };
}

const firstWithAny = <Item>(...lists: Item[][]) => lists.find((list) => list.length) ?? [];

export class CellMeanings {
  private readonly notes: Map<Table, Declaration[]>;
  private readonly possible = new Map<Table, number[]>();
  private readonly known = new Map<Table | Row | Column | string, Says>();

  constructor(
    tables: Table[],
    private readonly page: {
      text: string;
      declarations: Declaration[];
      declaredAt(offset: number): Declaration[];
      titleOf(table: Table): string;
    },
  ) {
    // A field's name says nothing about other fields.
    const printed = tables.filter(({ style }) => style !== 'fields');
    this.notes = declarationsByTable(page.declarations, printed);
  }

  /** `written` are the units in the cell itself. */
  of(cell: Cell, written: Unit[]): Pick<Figure, 'powers' | 'units' | 'hasUnit'> {
    const { table } = cell;
    const row = this.says(cell.row, () => saysOf(cell.row.labels));
    const column = this.says(cell.column, () => saysOf(cell.column.labels, cell.column.cells));
    const section = this.says(cell.row.section, () => saysOf([cell.row.section]));
    const notes = this.notes.get(table) ?? [];
    const whole = this.says(table, () => saysOf([...table.captions, ...notes.map(({ text }) => text)]));
    if (!written.some(isShare) && (row.isInCents || column.isInCents)) {
      return { powers: [-2], units: [ANY_MONEY], hasUnit: true };
    }

    const declared = firstWithAny(
      row.declarations,
      column.declarations,
      section.declarations,
      whole.declarations,
      notes,
    );
    const powers = declared.length ? declared.flatMap((one) => powersUnder(one, cell)) : this.possiblePowers(cell);
    if (written.length) return { powers, units: written, hasUnit: true };

    const named = [...column.units, ...row.units];
    // A header that is centred over some columns may have been taken for this one's.
    const isUnderMoney = column.signs.some(isMoney) && !column.signs.some(isShare);
    const saysShare =
      named.some(isShare) && !named.some(isMoney) && !row.declarations.length && !(isUnderMoney && !row.units.length);
    if (saysShare) return { powers, units: named.filter(isShare), hasUnit: true };
    // A label such as "Years ended" names a unit without being one, so the rest only widens what the cell may be.
    const around = [...section.units, ...whole.units, ...column.signs];
    const currencies = firstWithAny(named.filter(isMoney), around.filter(isMoney));
    const label = [...cell.row.labels, ...cell.column.labels].join(' ');
    const mayBeShare =
      named.some(isShare) ||
      [...section.units, ...whole.units].some(isShare) ||
      (column.signs.some(isShare) && !column.signs.some(isMoney)) ||
      OFTEN_A_SHARE.test(label) ||
      (!currencies.length && /%|per ?cent|\brates?\b/i.test(this.page.titleOf(table)));
    return { powers, units: mayBeShare ? [...currencies, PERCENT] : currencies, hasUnit: false };
  }

  /** A table with no scale of its own may go on from the one before it, or leave its scale to the prose. */
  private possiblePowers({ table }: Cell): number[] {
    if (table.style === 'fields') return [0];
    if (!this.possible.has(table)) {
      const declared = this.page.declaredAt(table.start).map(({ power }) => power);
      this.possible.set(table, [0, ...declared, ...powersInProse(this.page.text, table)]);
    }
    return this.possible.get(table)!;
  }

  private says(key: Table | Row | Column | string, read: () => Says): Says {
    if (!this.known.has(key)) this.known.set(key, read());
    return this.known.get(key)!;
  }
}
