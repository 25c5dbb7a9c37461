// A figure as a reader takes it. An answer and a source are read in the same way, and then compared.
import type Decimal from 'decimal.js';
import type { Span } from '../../text/span';
import type { Cell } from '../../text/tables/table';
import type { Direction } from './direction';
import type { Unit } from './units';

/** How much of what. Where the text leaves a choice, each possibility is listed, the likeliest first. */
export interface Amount {
  /** As written, without sign or scale: the 4.2 of "−$4.2 million". */
  digits: Decimal;
  /** The powers of ten that the digits are in. Cents are −2. */
  powers: number[];
  units: Unit[];
  /** A `fragment` is a part of something else, such as the 31 of "31 March". "Third" is a `rank`. */
  form: 'plain' | 'fragment' | 'rank';
}

export interface Figure extends Amount, Span {
  /** Whether the text says what it measures. Otherwise `units` are only what it may. */
  hasUnit: boolean;
  direction: Direction | null;
  cell: Cell | null;
}

/** What was read of a number before its surroundings were. */
export interface Numeral extends Span {
  digits: string;
  form: Amount['form'];
  /** Of the scale that is written with it, as in "4.2 million". */
  power?: number;
  /** Of one that it may have: "4.2m", or the 3 of "3–4 million". */
  possiblePower?: number;
}
