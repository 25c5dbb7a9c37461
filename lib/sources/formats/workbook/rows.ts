import { cellOf, type Cell, type Shared, type StoredCell } from './cells';
import { RichText } from './strings';
import { parseInSteps, type Attributes, type XmlListener } from './xml';

export interface Row {
  /** Counts from 1. */
  row: number;
  /** Only those that are filled, from left to right. */
  cells: Cell[];
}

const REFERENCE = /^([A-Z]{1,3})([1-9]\d{0,8})$/;

function parseReference(reference: string): { row: number; column: number } {
  const [, letters, digits] = REFERENCE.exec(reference) ?? [];
  if (!letters) throw new Error(`${reference} is no cell.`);
  let column = 0;
  for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64;
  return { row: Number(digits), column };
}

/** Of two cells in one column, the later counts. */
function inOrder(cells: Cell[]): Cell[] {
  if (cells.every(({ column }, index) => index === 0 || column > cells[index - 1]!.column)) return cells;
  return [...new Map(cells.map((cell) => [cell.column, cell])).values()].sort((a, b) => a.column - b.column);
}

/** A row or cell without a reference follows the one before it. */
class RowListener implements XmlListener {
  readonly finished: Row[] = [];
  #shared: Shared;
  #row = 0;
  #column = 0;
  #cells: Cell[] = [];
  #cell: StoredCell | null = null;
  #inline: RichText | null = null;
  #isInValue = false;

  constructor(shared: Shared) {
    this.#shared = shared;
  }

  open(name: string, attributes: Attributes) {
    if (this.#inline) this.#inline.open(name, attributes);
    else if (this.#cell) this.#openInCell(name, this.#cell);
    else if (name === 'c') this.#openCell(attributes);
    else if (name === 'row') this.#openRow(attributes);
  }

  text(text: string) {
    if (this.#inline) this.#inline.text(text);
    else if (this.#isInValue && this.#cell) this.#cell.content += text;
  }

  close(name: string) {
    if (name === 'v') this.#isInValue = false;
    else if (name === 'c' && this.#cell) this.#closeCell(this.#cell);
    else if (name === 'row') this.#closeRow();
    else this.#inline?.close(name);
  }

  #openRow({ r: number }: Attributes) {
    this.#row = number === undefined ? this.#row + 1 : parseReference(`A${number}`).row;
    this.#column = 0;
  }

  #openCell({ r: reference, t: type = 'n', s: style }: Attributes) {
    const { row, column } = reference ? parseReference(reference) : { row: this.#row, column: this.#column + 1 };
    if (row !== this.#row) this.#closeRow();
    this.#row = row;
    this.#column = column;
    this.#cell = { column, type, style: Number(style ?? 0), content: null, hasFormula: false };
  }

  #openInCell(name: string, cell: StoredCell) {
    if (name === 'v') {
      cell.content = '';
      this.#isInValue = true;
    } else if (name === 'f') cell.hasFormula = true;
    else if (name === 'is') this.#inline = new RichText();
  }

  #closeCell(stored: StoredCell) {
    const whole = this.#inline ? { ...stored, type: 'inlineStr', content: this.#inline.toString() } : stored;
    const cell = cellOf(whole, this.#shared);
    if (cell) this.#cells.push(cell);
    this.#cell = null;
    this.#inline = null;
  }

  #closeRow() {
    if (this.#cells.length) this.finished.push({ row: this.#row, cells: inOrder(this.#cells) });
    this.#cells = [];
  }
}

/** The rows of a sheet that hold something, a few at a time. */
export function* readRows(xml: Uint8Array, shared: Shared): Generator<Row> {
  const listener = new RowListener(shared);
  const steps = parseInSteps(xml, listener);
  while (!steps.next().done) yield* listener.finished.splice(0);
}
