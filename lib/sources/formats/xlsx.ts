import readWorkbook from 'read-excel-file/node';
import { withEditedXml } from './edit-xml';
import { asCell, raised, type Extracted } from './extracted';

/** The text of a cell's runs that have this among their properties, after what leads up to it. */
const runsWith = (property: string) =>
  new RegExp(`(<${property} ?/>(?:<(?!/r>)[^>]*>){1,12}?<t(?: [^>]*)?>)([^<&]+)`, 'g');
const RAISED_RUN = runsWith('vertAlign val="superscript"');
const STRUCK_RUN = runsWith('strike(?: val="(?:1|true)")?');
const YEAR_MS = 366 * 86_400_000;

/** `dayZero` is when the workbook's calendar begins. */
function cellText(value: unknown, dayZero: number): string {
  // Spreadsheets show 15 digits; beyond them a double holds only noise, as in 0.30000000000000004.
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  if (!(value instanceof Date)) return asCell(String(value ?? ''));
  if (Number.isNaN(value.getTime())) return '';
  const moment = Math.round(value.getTime() / 1000) * 1000;
  const [day, time] = new Date(moment).toISOString().slice(0, 19).split('T') as [string, string];
  if (moment < dayZero || moment >= dayZero + YEAR_MS) return time === '00:00:00' ? day : `${day} ${time}`;
  // A time of day, or a duration such as 37:30, is stored as that long after the calendar begins.
  return String(Math.floor((moment - dayZero) / 3_600_000)).padStart(2, '0') + time.slice(2);
}

/** A line for each row that holds something, with tabs between its cells. Formulas give their saved results. */
export async function readXlsx(bytes: Uint8Array): Promise<Extracted> {
  const extracted: Extracted = { text: '', places: [], pagesWithoutText: [] };
  let dayZero = Date.UTC(1899, 11, 30);
  const workbook = withEditedXml(bytes, (xml) => {
    if (/<workbookPr [^>]*date1904="(?:1|true)"/.test(xml)) dayZero = Date.UTC(1904, 0, 1);
    return xml
      .replace('date1904="true"', 'date1904="1"')
      .replace(RAISED_RUN, (_, opening: string, text: string) => opening + raised(text))
      .replace(STRUCK_RUN, '$1~~$2~~');
  });
  // A chart on a tab of its own has no data.
  for (const { sheet, data = [] } of await readWorkbook(workbook)) {
    let lastWritten = -2;
    data.forEach((cells, row) => {
      const line = cells
        .map((cell) => cellText(cell, dayZero))
        .join('\t')
        .trimEnd();
      if (!line) return;
      if (row !== lastWritten + 1)
        extracted.places.push({ offset: extracted.text.length, sheet, line: row + 1, column: 1 });
      extracted.text += `${line}\n`;
      lastWritten = row;
    });
  }
  return extracted;
}
