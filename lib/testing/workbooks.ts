import { zipSync } from 'fflate';

interface Options {
  state?: string;
  /** The format of the style `s="1"`: its code, or the number of a built-in one. */
  format?: string | number;
  /** The XML of each shared string. */
  strings?: string[];
}

export const escapedXml = (text: string): string => text.replace(/[<&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** The least XLSX file with one sheet, `Sales`, from the XML of its rows. */
export function workbookOf(rows: string, { state = 'visible', format = 0, strings = [] }: Options = {}): Uint8Array {
  const link = (kind: string) => `<Relationship Id="${kind}" Type="relationships/${kind}" Target="${kind}.xml"/>`;
  const isOwn = typeof format === 'string';
  const formats = isOwn ? `<numFmts><numFmt numFmtId="164" formatCode="${escapedXml(format)}"/></numFmts>` : '';
  const files = {
    'xl/workbook.xml': `<workbook xmlns:r="r"><sheets><sheet name="Sales" state="${state}" r:id="worksheet"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${['worksheet', 'styles', 'sharedStrings'].map(link).join('')}</Relationships>`,
    'xl/worksheet.xml': `<worksheet xmlns:x="x"><sheetData>${rows}</sheetData></worksheet>`,
    'xl/styles.xml': `<styleSheet>${formats}<cellXfs><xf/><xf numFmtId="${isOwn ? 164 : format}"/></cellXfs></styleSheet>`,
    'xl/sharedStrings.xml': `<sst>${strings.map((string) => `<si>${string}</si>`).join('')}</sst>`,
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, Buffer.from(xml)])));
}
