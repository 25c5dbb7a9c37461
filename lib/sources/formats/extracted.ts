import type { Place } from '../../text/places';

export interface Extracted {
  text: string;
  places: Place[];
  pagesWithoutText: number[];
}

export const plainLines = (text: string): Extracted => ({
  text,
  places: [{ offset: 0, line: 1 }],
  pagesWithoutText: [],
});

/** Its message completes a sentence that begins with the file's name, and ends with the remedy. */
export class Unreadable extends Error {}

export const damaged = (format: string) =>
  new Unreadable(`is damaged, or is not really ${format}. Save or download it again.`);

export const locked = () => new Unreadable('is locked with a password. Save a copy without one.');

/** Tabs and line breaks separate a table's cells and rows, so a cell can hold neither. A space could group digits. */
export const asCell = (text: string): string =>
  text
    .replace(/(?<=\d)[\t\r\n]+(?=\d)/g, '; ')
    .replace(/[\t\r\n]+/g, ' ')
    .trim();

/** Raised digits as plain ones would join the number before them: 576 with footnote 2 would be 5762. */
export const raised = (text: string): string =>
  text.replace(/^[-−](?=\d)/, '⁻').replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]!);
