// A text that figures can come from, read as far as the claims need it.
import type { DocumentFormat } from '../../contract/documents';
import type { Span } from '../../text/span';
import type { Table } from '../../text/tables/table';
import type { Passage } from '../tracing/passages';
import { cellsApart } from './cells';
import { wantedFor, type Stated, type Wanted } from './compare';
import type { Figure, Numeral } from './figure';
import { distinct, FigureText } from './figure-text';
import { NumberIndex } from './number-index';
import { formInPlace, visitNumerals } from './numerals';
import { subjectInProse, subjectInTable, type Subject } from './subject';

export interface SourceFigure extends Figure {
  source: Source;
}

export interface SourceOptions {
  format: DocumentFormat | undefined;
  /** Numerals that support nothing. */
  isExcluded?(numeral: Numeral): boolean;
  /** For a text whose figures may mean more than it says: the change, and the scales that it can give. */
  widening?: { widen(figure: Figure): Figure; powers: number[] };
  /** The query whose result it is. */
  query?: string;
}

/** A PDF's lines end within sentences, so only a blank line, a tab or a list's mark ends a source's paragraph. */
export const PARAGRAPH_ENDING = /\n\s*\n|\t|\n(?=\s*[-*•#|"])/;

export class Source {
  readonly page: FigureText;
  private readonly index = new NumberIndex();
  private readonly powers: number[];
  private readonly subjects = new Map<number, Subject>();
  private readonly figures = new Map<Numeral, SourceFigure | null>();

  constructor(
    readonly passage: Passage,
    readonly options: SourceOptions,
  ) {
    this.page = new FigureText(passage.text, options.format);
    const declared = this.page.declarations.map(({ power }) => power);
    const cents = /cents|pence|¢|minor/i.test(passage.text) ? [-2] : [];
    this.powers = distinct([0, 3, 6, ...declared, ...cents, ...(options.widening?.powers ?? [])]);
    this.visit({ start: 0, end: passage.text.length }, (numeral) => this.index.add(numeral));
  }

  get tables(): Table[] {
    return this.page.tables;
  }

  /** The figures whose digits could agree with it: exactly, or else by rounding. */
  *candidatesFor(stated: Stated, match: 'exact' | 'rounded'): Generator<SourceFigure> {
    for (const wanted of wantedFor(stated, this.powers)) yield* this.figuresOf(wanted, match);
  }

  *figuresOf(wanted: Wanted, match: 'exact' | 'rounded'): Generator<SourceFigure> {
    for (const numeral of match === 'exact' ? this.index.equalTo(wanted) : this.index.within(wanted)) {
      if (!this.figures.has(numeral)) this.figures.set(numeral, this.figureOf(numeral));
      const figure = this.figures.get(numeral);
      if (figure) yield figure;
    }
  }

  /** The figures of a cell or a sentence. */
  figuresIn(span: Span): SourceFigure[] {
    const numerals: Numeral[] = [];
    this.visit(span, (numeral) => numerals.push(numeral));
    return numerals.flatMap((numeral) => this.figureOf(numeral) ?? []).filter(({ form }) => form === 'plain');
  }

  subjectOf(figure: Figure): Subject {
    const { start, cell } = figure;
    if (!this.subjects.has(start)) {
      const subject = cell ? subjectInTable(cell, []) : subjectInProse(this.page.text, figure, [], PARAGRAPH_ENDING);
      this.subjects.set(start, subject);
    }
    return this.subjects.get(start)!;
  }

  private visit({ start, end }: Span, visit: (numeral: Numeral) => void): void {
    const isWhole = end - start === this.passage.text.length;
    const { text, toSource } = cellsApart(this.page.text.slice(start, end), isWhole ? this.options.format : undefined);
    visitNumerals(text, (numeral) => {
      const span = toSource(numeral);
      if (span !== numeral || start) Object.assign(numeral, { start: start + span.start, end: start + span.end });
      visit(numeral);
    });
  }

  private figureOf(numeral: Numeral): SourceFigure | null {
    const { whole } = this.passage;
    if (numeral.start < whole.start || numeral.end > whole.end || this.options.isExcluded?.(numeral)) return null;
    const form = formInPlace(this.page.text, numeral);
    if (!form) return null;
    const figure = this.page.figureOf({ ...numeral, form });
    return { ...(this.options.widening?.widen(figure) ?? figure), source: this };
  }
}
