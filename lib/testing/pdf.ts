// Small PDFs, written by hand. Pages are 600 by 800 points, and every glyph of their font is half an em wide.

export const GLYPH_WIDTH = 5;

const FONT = `<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding /FirstChar 0 /LastChar 255 /Widths [${'500 '.repeat(256)}] >>`;

interface Extras {
  font?: string;
  /** More entries of each page's dictionary. */
  page?: string;
  /** More objects, numbered from 4. */
  objects?: string[];
}

/** One content stream for each page. */
export function pdfOf(streams: string[], { font = FONT, page = '', objects = [] }: Extras = {}): Buffer {
  const numberOf = (index: number) => 4 + objects.length + 2 * index;
  const all = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${streams.map((_, at) => `${numberOf(at)} 0 R`).join(' ')}] /Count ${streams.length} >>`,
    font,
    ...objects,
    ...streams.flatMap((stream, at) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents ${numberOf(at) + 1} 0 R /Resources << /Font << /F1 3 0 R >> >> ${page} >>`,
      `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    ]),
  ];
  let body = '%PDF-1.4\n';
  let index = `xref\n0 ${all.length + 1}\n0000000000 65535 f \n`;
  all.forEach((object, at) => {
    index += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${at + 1} 0 obj\n${object}\nendobj\n`;
  });
  const trailer = `trailer\n<< /Size ${all.length + 1} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
  return Buffer.from(body + index + trailer, 'latin1');
}

/** Text of 10 points that starts at `x`, on a line counted from the top. `settings` are text operators. */
export const textAt = (x: number, line: number, text: string, settings = '') =>
  `q BT /F1 10 Tf ${settings} ${x} ${700 - 12 * line} Td (${text.replace(/[()\\]/g, '\\$&')}) Tj ET Q\n`;

export const textUpTo = (x: number, line: number, text: string) => textAt(x - text.length * GLYPH_WIDTH, line, text);

export const textAround = (x: number, line: number, text: string) =>
  textAt(x - (text.length * GLYPH_WIDTH) / 2, line, text);
