// The samples were saved by LibreOffice, from Writer and Calc.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../../installation';
import { pdfOf, textAt } from '../../../testing/pdf';
import { readPdf } from './read';

const sample = async (name: string) => (await readPdf(readFileSync(packagePath(`lib/testing/samples/${name}`)))).text;

test('a report keeps its prose in order and its tables in columns', async () => {
  const text = await sample('results.pdf');
  expect(text).toContain('ANNUAL RESULTS 2024\nShadowed heading\n');
  expect(text).toContain('demand for its\nproducts remained strong across all regions\nduring the quarter, although');
  expect(text).toContain(
    [
      'in September',
      '\tThree months\t\tYear\t',
      '\t2024\t2023\t2024\t2023',
      'Net sales:\t\t\t\t',
      'Products\t$67,184\t$70,958\t$298,085\t$316,199',
      'Services¹\t22,314\t\t85,200\t78,129',
      'Other income and expense, net of amounts attributable to Minority Holders\t29\t(237)\t(565)\t(334)',
    ].join('\n'),
  );
  expect(text).toContain('North\tDemand was weak in the first half but it recovered after the summer sale\t120\n');
  expect(text).toContain('Revenue\t4,200\nCost of sales\t1,100\n');
  expect(text).toContain('ההכנסות עלו ב 4,200 שקלים בשנת 2024\nارتفعت المبيعات بنسبة 12% هذا العام\n');
});

test('a printed sheet has each figure under its header', async () => {
  expect(await sample('sheet.pdf')).toContain(
    'Item\tA\tB\tNote\tC\nBolts\t191\t184\tok\t7\nNuts and washers\t73\t912\t\t12\nScrews\t640\t\tlate order\t3\n',
  );
});

const compositeFont = (encoding: string, ordering: string) => ({
  font: `<< /Type /Font /Subtype /Type0 /BaseFont /Plain /Encoding /${encoding} /DescendantFonts [4 0 R] >>`,
  objects: [
    `<< /Type /Font /Subtype /CIDFontType0 /BaseFont /Plain /CIDSystemInfo << /Registry (Adobe) /Ordering (${ordering}) /Supplement 2 >> /FontDescriptor 5 0 R >>`,
    '<< /Type /FontDescriptor /FontName /Plain /Flags 6 >>',
  ],
});
const codes = (hex: string) => `BT /F1 10 Tf 50 700 Td <${hex}> Tj ET`;

test.each([
  ['UniJIS-UCS2-H', 'Japan1', '58F24E0A003400320030', '売上420'],
  ['90ms-RKSJ-V', 'Japan1', '94848FE3', '売上'],
  ['GBK-EUC-H', 'GB1', 'CAD5C8EB', '收入'],
  ['KSCms-UHC-H', 'Korea1', 'B8C5C3E2', '매출'],
])('a font that only names the character map %s is read', async (encoding, ordering, hex, text) => {
  expect((await readPdf(pdfOf([codes(hex)], compositeFont(encoding, ordering)))).text).toBe(`${text}\n`);
});

test.each([
  ['a text', '/Subtype /Widget /FT /Tx /V (4200)', 'Total:\t4200'],
  ['two lines', '/Subtype /Widget /FT /Tx /Ff 4096 /V (120\\r450)', 'Total:\t120; 450'],
  ['a choice', '/Subtype /Widget /FT /Ch /Opt [[(1) (Paid)] [(2) (Due)]] /V (2)', 'Total:\tDue'],
  ['a ticked box', '/Subtype /Widget /FT /Btn /V /Yes /AS /Yes /AP << /N << /Yes 5 0 R >> >>', 'Total:\t☒'],
  ['an empty box', '/Subtype /Widget /FT /Btn /V /Off /AS /Off /AP << /N << /Yes 5 0 R >> >>', 'Total:\t☐'],
  ['text typed on the page', '/Subtype /FreeText /Contents (4200)', 'Total:\t4200'],
  ['a hidden field', '/Subtype /Widget /FT /Tx /F 2 /V (4200)', 'Total:'],
  ['a password', '/Subtype /Widget /FT /Tx /Ff 8192 /V (4200)', 'Total:'],
])('a form with %s reads as it is shown', async (_, entries, text) => {
  const field = `<< /Type /Annot /T (total) /DA (/F1 10 Tf) /Rect [150 695 250 711] ${entries} >>`;
  const objects = [field, '<< /Subtype /Form /BBox [0 0 9 9] /Length 0 >>\nstream\n\nendstream'];
  expect((await readPdf(pdfOf([textAt(50, 0, 'Total:')], { page: '/Annots [4 0 R]', objects }))).text).toBe(
    `${text}\n`,
  );
});

describe('a page', () => {
  const picture = (matrix: string) => `q ${matrix} cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n`;
  const scan = picture('600 0 0 800 0 0');
  const sentence = 'The tenant pays 4,200 on the first of each month.';

  test.each([
    ['a scan with a number', scan + textAt(500, 56, 'Page 2')],
    ['a scan with a filing mark', scan + textAt(50, -6, 'Case 1:23-cv-00456 Document 12 Filed 03/04/24 Page 2 of 30')],
    ['a scan with a stamp across it', scan + textAt(250, 25, 'CONFIDENTIAL')],
    ['a scan in strips', [0, 200, 400, 600].map((y) => picture(`600 0 0 200 0 ${y}`)).join('') + textAt(500, 56, '2')],
    ['glyphs numbered by first use', textAt(50, 0, `!"#$%&'"(#!)&"*+'#`)],
  ])('of %s is unread', async (_, page) => {
    const read = await readPdf(pdfOf([textAt(50, 0, 'Lease'), page]));
    expect(read).toMatchObject({ text: 'Lease\n', pagesWithoutText: [2] });
  });

  test.each([
    ['a scan with recognised text', scan + textAt(100, 9, 'Signed', '3 Tr'), 'Signed'],
    ['text on a background', scan + textAt(100, 9, sentence), sentence],
    ['a logo and a number', picture('90 0 0 40 50 700') + textAt(500, 56, '2'), '2'],
  ])('of %s is read', async (_, page, text) => {
    expect(await readPdf(pdfOf([page]))).toMatchObject({ text: `${text}\n`, pagesWithoutText: [] });
  });

  test('of glyph numbers with no map to letters is refused by its cause', async () => {
    const junk = pdfOf(
      [codes('0037004B0048000300460052005100570055004400460057000300170015')],
      compositeFont('Identity-H', 'Identity'),
    );
    await expect(readPdf(junk)).rejects.toThrow(/fonts that do not say which letters.*OCR/);
  });
});
