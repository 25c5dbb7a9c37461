import { NO_SAVED_VALUE } from '../../../text/places';
import { asCell } from '../extracted';
import { dateText, isoText, type Calendar } from './dates';
import { struckOut, unescaped } from './strings';
import { PLAIN_STYLE, type Style } from './styles';
import { isOn } from './xml';

export interface Cell {
  /** Counts from 1. */
  column: number;
  /** As stored, so 12.8% is 0.128, but a date or time is its ISO text. Null for an error or an unsaved result. */
  value: string | number | boolean | null;
  /** As shown, but unrounded and on one line. Never empty. */
  text: string;
}

/** What all sheets of a workbook share. */
export interface Shared {
  strings: string[];
  styles: Style[];
  calendar: Calendar;
}

/** A cell as its XML has it. */
export interface StoredCell {
  column: number;
  type: string;
  style: number;
  content: string | null;
  hasFormula: boolean;
}

type Content = Omit<Cell, 'column'>;

const ofString = (value: string): Content => ({ value, text: asCell(value) });

function ofNumber(stored: string, { format }: Style, calendar: Calendar): Content {
  const value = Number(stored);
  if (!Number.isFinite(value)) return ofString(stored);
  const { date, write } = format(value);
  if (!date) return { value, text: write(value) };
  const text = dateText(value, date, calendar);
  return text === null ? ofNumber(stored, PLAIN_STYLE, calendar) : { value: text, text };
}

function contentOf({ type, content, hasFormula }: StoredCell, style: Style, shared: Shared): Content | null {
  const isString = type === 'str' || type === 'inlineStr';
  if (isString && content !== null) return ofString(type === 'str' ? unescaped(content) : content);
  const stored = content?.trim();
  if (!stored) return hasFormula ? { value: null, text: NO_SAVED_VALUE } : null;
  switch (type) {
    case 's': {
      const string = shared.strings[Number(stored)];
      if (string === undefined) throw new Error(`There is no string ${stored}.`);
      return ofString(string);
    }
    case 'b':
      return { value: isOn(stored), text: isOn(stored) ? 'TRUE' : 'FALSE' };
    case 'e':
      return { value: null, text: asCell(stored) };
    case 'd':
      return ofString(isoText(stored));
    default:
      return ofNumber(stored, style, shared.calendar);
  }
}

/** Null for a cell that shows nothing. */
export function cellOf(stored: StoredCell, shared: Shared): Cell | null {
  const style = shared.styles[stored.style] ?? PLAIN_STYLE;
  const content = contentOf(stored, style, shared);
  if (!content?.text) return null;
  const { value, text } = content;
  // Where some of a string's runs are struck out, they overrule the cell's font.
  const isStruck = style.isStruck && !text.includes('~~');
  return { column: stored.column, value, text: isStruck ? struckOut(text) : text };
}
