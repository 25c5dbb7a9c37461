import { delimitedGrid } from './delimited';
import type { Grid } from './grid';
import { printedGrids } from './printed';
import { recordGrids } from './records';
import { tablesOf, type Table } from './table';

export const looksLikeJson = (text: string): boolean => /^\s*(?:\[\s*)?\{\s*"/.test(text.slice(0, 200));

function gridsIn(text: string, format: string | undefined): Grid[] {
  if (format === 'csv') return [delimitedGrid(text)];
  return format === 'json' || looksLikeJson(text) ? recordGrids(text) : printedGrids(text);
}

/** The tables of figures in a text, in time linear in its length. */
export const tablesIn = (text: string, format?: string): Table[] => gridsIn(text, format).flatMap(tablesOf);
