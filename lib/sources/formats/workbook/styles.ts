import { parseNumberFormat, type NumberFormat } from './number-format';
import { isOn, parseXml } from './xml';

export interface Style {
  format: NumberFormat;
  isStruck: boolean;
}

export const PLAIN_STYLE: Style = { format: parseNumberFormat('General'), isStruck: false };

/** The formats that a workbook may use without spelling them out (ECMA-376, 18.8.30), by what they mean. */
const BUILT_IN: Record<string, number[]> = {
  // Excel and LibreOffice spell out their own currency. The libraries that do not, mean dollars.
  $0: [5, 6, 7, 8, 42, 44],
  '0%': [9, 10, 67, 68],
  'yyyy-mm-dd': [14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58, 71, 72, 73, 74, 77, 81],
  'h:mm:ss': [18, 19, 20, 21, 32, 33, 34, 35, 45, 52, 53, 55, 56, 75, 76, 78],
  '[h]:mm:ss': [46, 79],
  'mm:ss.0': [47, 80],
};

/** The styles that cells refer to by number. */
export function readStyles(xml: Uint8Array): Style[] {
  const formats = new Map<number, NumberFormat>();
  for (const [pattern, ids] of Object.entries(BUILT_IN)) {
    const format = parseNumberFormat(pattern);
    for (const id of ids) formats.set(id, format);
  }
  const fonts: { isStruck: boolean }[] = [];
  const styles: Style[] = [];
  // The same elements also describe named styles and conditional formats, in other lists.
  let list: string | null = null;
  parseXml(xml, {
    open(name, { numFmtId, formatCode = '', fontId, val = '1' }) {
      if (['numFmts', 'fonts', 'cellXfs'].includes(name)) list = name;
      if (list === 'numFmts' && name === 'numFmt') formats.set(Number(numFmtId), parseNumberFormat(formatCode));
      if (list === 'fonts' && name === 'font') fonts.push({ isStruck: false });
      if (list === 'fonts' && name === 'strike') fonts.at(-1)!.isStruck = isOn(val);
      if (list === 'cellXfs' && name === 'xf') {
        const format = formats.get(Number(numFmtId)) ?? PLAIN_STYLE.format;
        styles.push({ format, isStruck: fonts[Number(fontId)]?.isStruck ?? false });
      }
    },
    close(name) {
      if (name === list) list = null;
    },
  });
  return styles;
}
