import readWorkbook from 'read-excel-file/node';
import { asCell, type Extracted } from './extracted';

const DAY_ZERO = Date.UTC(1899, 11, 30);

function cellText(value: unknown): string {
  // Spreadsheets show 15 digits; beyond them a double holds only noise, as in 0.30000000000000004.
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  if (!(value instanceof Date)) return asCell(String(value ?? ''));
  if (Number.isNaN(value.getTime())) return '';
  const moment = Math.round(value.getTime() / 1000) * 1000;
  const [day, time] = new Date(moment).toISOString().slice(0, 19).split('T') as [string, string];
  if (moment < DAY_ZERO || value.getUTCFullYear() > 1900) return time === '00:00:00' ? day : `${day} ${time}`;
  // A time of day, or a duration such as 37:30, is stored as that long after the calendar begins.
  return String(Math.floor((moment - DAY_ZERO) / 3_600_000)).padStart(2, '0') + time.slice(2);
}

/** A line for each row that holds something, with tabs between its cells. Formulas give their saved results. */
export async function readXlsx(bytes: Uint8Array): Promise<Extracted> {
  const extracted: Extracted = { text: '', places: [], pagesWithoutText: [] };
  for (const { sheet, data } of await readWorkbook(Buffer.from(bytes))) {
    let lastWritten = -2;
    data.forEach((cells, row) => {
      const line = cells.map(cellText).join('\t').trimEnd();
      if (!line) return;
      if (row !== lastWritten + 1)
        extracted.places.push({ offset: extracted.text.length, sheet, line: row + 1, column: 1 });
      extracted.text += `${line}\n`;
      lastWritten = row;
    });
  }
  return extracted;
}
