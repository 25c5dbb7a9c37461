// The source figures that a claim's words lead to, whatever figure it states.
import { sentencesIn } from '../../text/sentences';
import type { Span } from '../../text/span';
import type { Cell, Table } from '../../text/tables/table';
import { labelOf, linesNamed } from './labels';
import { PARAGRAPH_ENDING, type Source, type SourceFigure } from './source';
import { isGeneric, termsOf } from './terms';

const MOST_CELLS = 40;
const MOST_TABLES = 12;
const SHORT_COLUMN = 12;

const tablesByTerm = new WeakMap<Source, Map<string, Table[]>>();

/** A source may hold thousands of tables. */
function tablesWith(source: Source, terms: Set<string>): Table[] {
  if (source.tables.length <= MOST_TABLES) return source.tables;
  if (!tablesByTerm.has(source)) {
    const index = new Map<string, Table[]>();
    for (const table of source.tables) {
      const own = new Set([...table.rows, ...table.columns].flatMap((line) => labelOf(line).names.flat()));
      for (const term of own) addTo(index, term, table);
    }
    tablesByTerm.set(source, index);
  }
  return bestOf(tablesByTerm.get(source)!, terms, MOST_TABLES);
}

function addTo<Item>(index: Map<string, Item[]>, term: string, item: Item): void {
  if (!index.has(term)) index.set(term, []);
  index.get(term)!.push(item);
}

/** The items that have the most of the terms. */
function bestOf<Item>(index: Map<string, Item[]>, terms: Set<string>, count: number): Item[] {
  const votes = new Map<Item, number>();
  for (const term of terms) {
    const items = index.get(term) ?? [];
    for (const item of items.slice(0, 100)) votes.set(item, (votes.get(item) ?? 0) + 1 + 1 / items.length);
  }
  return [...votes]
    .sort((a, b) => b[1] - a[1])
    .slice(0, count)
    .map(([item]) => item);
}

function cellsNamed(table: Table, terms: Set<string>): Cell[] {
  const rows = linesNamed(table.rows, terms);
  const columns = linesNamed(table.columns, terms);
  const inRows = rows.slice(0, MOST_CELLS).flatMap(({ cells }) => cells.slice(0, MOST_CELLS));
  const inBoth = inRows.filter(({ column }) => columns.includes(column));
  const inColumns = columns.flatMap(({ cells }) => (cells.length > SHORT_COLUMN ? [] : cells));
  if (inBoth.length) return inBoth;
  return inRows.length ? inRows : inColumns;
}

/** The figures in the rows and columns that the terms name. */
export function figuresInLines(source: Source, terms: Set<string>): SourceFigure[] {
  const cells = tablesWith(source, terms).flatMap((table) => cellsNamed(table, terms).slice(0, MOST_CELLS));
  return cells.flatMap((cell) => figureIn(source, cell) ?? []);
}

const inCells = new WeakMap<Cell, SourceFigure[]>();

/** A cell has several figures where it can be read in two ways, or has another in brackets. */
export function figuresOfCell(source: Source, cell: Cell): SourceFigure[] {
  if (!inCells.has(cell))
    inCells.set(
      cell,
      source.figuresIn(cell).filter((figure) => figure.cell === cell),
    );
  return inCells.get(cell)!;
}

/** Its first figure. Of two readings, as 4.200 has, the last is the one that the text's conventions suggest. */
function figureIn(source: Source, cell: Cell): SourceFigure | undefined {
  const figures = figuresOfCell(source, cell);
  return figures.findLast(({ start }) => start === figures[0]!.start);
}

const sentencesByTerm = new WeakMap<Source, Map<string, Span[]>>();
const LONGEST_SENTENCE = 1000;
const MOST_SENTENCES = 2;

function* sentencesWithFigures({ page }: Source): Generator<Span> {
  let start = 0;
  const endings = page.text.matchAll(new RegExp(`${PARAGRAPH_ENDING.source}|$`, 'g'));
  for (const { 0: ending, index } of endings) {
    for (const sentence of index - start > 20 ? sentencesIn(page.text, { start, end: index }) : []) {
      const isShort = sentence.end - sentence.start < LONGEST_SENTENCE;
      if (isShort && /\d[^\d]{2,}\d/.test(page.text.slice(sentence.start, sentence.end))) yield sentence;
    }
    start = index + ending.length;
  }
}

/** The figures of each sentence that speaks of what the terms do. */
export function figuresInSentences(source: Source, terms: Set<string>): SourceFigure[][] {
  const termsIn = ({ start, end }: Span) => new Set(termsOf(source.page.text.slice(start, end)));
  if (!sentencesByTerm.has(source)) {
    const index = new Map<string, Span[]>();
    for (const sentence of sentencesWithFigures(source)) {
      for (const term of termsIn(sentence)) addTo(index, term, sentence);
    }
    sentencesByTerm.set(source, index);
  }
  const telling = [...terms].filter((term) => !isGeneric(term));
  const isAbout = (own: Set<string>) =>
    telling.length ? telling.some((term) => own.has(term)) : [...terms].every((term) => own.has(term));
  return bestOf(sentencesByTerm.get(source)!, terms, MOST_SENTENCES)
    .filter((sentence) => isAbout(termsIn(sentence)))
    .map((sentence) => source.figuresIn(sentence).filter(({ cell }) => !cell));
}
