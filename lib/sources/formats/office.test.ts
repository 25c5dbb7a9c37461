// Each case is a file that LibreOffice saved, with some of its XML exchanged.
import { readFileSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { packagePath } from '../../installation';
import { readOfficeFile } from './office';

async function textOf(name: string, edits: Record<string, (xml: string) => string> = {}) {
  const files = unzipSync(readFileSync(packagePath(`lib/testing/samples/${name}`)));
  for (const [file, edit] of Object.entries(edits))
    files[file] = Buffer.from(edit(Buffer.from(files[file]).toString()));
  return (await readOfficeFile(zipSync(files))).text;
}

const run = (text: string, style = '') => `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
const paragraph = (...content: string[]) => `<w:p>${content.join('')}</w:p>`;
const cell = (style: string, ...lines: string[]) =>
  `<w:tc><w:tcPr>${style}</w:tcPr>${lines.map((line) => paragraph(run(line))).join('')}</w:tc>`;
const table = (...rows: string[][]) =>
  `<w:tbl>${rows.map((cells) => `<w:tr>${cells.join('')}</w:tr>`).join('')}</w:tbl>`;
const box = (checked: number) =>
  `<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="${checked}"/></w14:checkbox></w:sdtPr><w:sdtContent>${run('x')}</w:sdtContent></w:sdt>`;
const mark = (type: string, data = '') => `<w:r><w:fldChar w:fldCharType="${type}">${data}</w:fldChar></w:r>`;
const dropDown = (settings: string, result = '') =>
  mark(
    'begin',
    `<w:ffData><w:ddList>${settings}<w:listEntry w:val="Yes"/><w:listEntry w:val="$&amp;"/></w:ddList></w:ffData>`,
  ) + `<w:r><w:instrText> FORMDROPDOWN </w:instrText></w:r>${result}${mark('end')}`;
const [RAISED, STRUCK] = ['<w:vertAlign w:val="superscript"/>', '<w:strike/>'];

test.each([
  ['576²–⁴ on the 1st', paragraph(run('576'), run('2–4', RAISED), run(' on the 1'), run('st', RAISED))],
  ['~~500~~750', paragraph(run('5', STRUCK), run('00', STRUCK), run('750'))],
  ['~~500~~650', paragraph(run('500', '<w:strike w:val="false"/><w:dstrike/>'), run('650', '<w:dstrike w:val="0"/>'))],
  ['12\t34\n5', paragraph(run('12'), '<w:r><w:ptab w:alignment="right"/><w:t>34</w:t><w:cr/><w:t>5</w:t></w:r>')],
  ['4,200 €', paragraph(`<w:fldSimple w:instr="DOCPROPERTY Total">${run('4,200 €')}</w:fldSimple>`)],
  ['[an equation, not read]', paragraph('<m:oMathPara><m:oMath><m:r><m:t>1</m:t></m:r></m:oMath></m:oMathPara>')],
  ['☒ Yes ☐ No', paragraph(box(1), run(' Yes '), box(0), run(' No'))],
  ['Yes', paragraph(dropDown(''))],
  [
    '$& Yes',
    paragraph(dropDown('<w:default w:val="1"/>'), run(' '), dropDown('<w:result w:val="0"/><w:default w:val="1"/>')),
  ],
  ['Only Yes', paragraph(run('Only '), dropDown('', mark('separate') + run('Yes')))],
  ['\t\t2024', table(['<w:trPr><w:gridBefore w:val="2"/><w:wBefore w:w="9"/></w:trPr>', cell('', '2024')])],
  ['12; 345\ta b', table([cell('', '12', '345'), cell('', 'a', 'b')])],
  [
    'North\t1\t2\n\t3\t4\nTotal\t\t6',
    table(
      [cell('<w:vMerge w:val="restart"/>', 'North'), cell('', '1'), cell('', '2')],
      [cell('<w:vMerge/>', ''), cell('', '3'), cell('', '4')],
      [cell('<w:gridSpan w:val="2"/>', 'Total'), cell('', '6')],
    ),
  ],
])('Word’s %j', async (text, body) => {
  const math = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"';
  const withBody = (xml: string) => xml.replace(/<w:body>[^]*<\/w:body>/, () => `<w:body ${math}>${body}</w:body>`);
  expect(await textOf('report.docx', { 'word/document.xml': withBody })).toBe(`${text}\n`);
});

test('each kind of drop-down gives its choice', async () => {
  expect(await textOf('form.docx')).toBe('Decision: Refused & closed.\nRegion: South.\nSize: Large.\n');
});

const from1904 = (flag: string) => ({
  'xl/workbook.xml': (xml: string) => xml.replace('<workbookPr ', `<workbookPr date1904="${flag}" `),
});

test.each(['false', '1', 'true'])('a duration keeps its days, with date1904 %s', async (flag) => {
  expect(await textOf('hours.xlsx', from1904(flag))).toBe('08:15:00\t37:30:00\t2080:00:00\n');
});

test.each(['1', 'true'])('a date counts from 1904, with date1904 %s', async (flag) => {
  expect(await textOf('book.xlsx', from1904(flag))).toContain('2028-05-21');
});

test('raised and struck-out digits in a cell stay apart', async () => {
  const rich =
    '<si><r><t>576</t></r><r><rPr><vertAlign val="superscript"/><sz val="10"/></rPr><t>2</t></r><r><rPr><strike val="false"/></rPr><t> of </t></r><r><rPr><strike/></rPr><t>550</t></r><r><t>600</t></r></si>';
  const edits = { 'xl/sharedStrings.xml': (xml: string) => xml.replace(/<si>.*?<\/si>/, rich) };
  expect(await textOf('book.xlsx', edits)).toContain('576² of ~~550~~600');
});

test('a tab that holds only a chart is passed over', async () => {
  const tab = '<sheet name="Chart" sheetId="9" r:id="chart"/>';
  const edits = { 'xl/workbook.xml': (xml: string) => xml.replace('<sheets>', `<sheets>${tab}`) };
  expect(await textOf('book.xlsx', edits)).toBe(await textOf('book.xlsx'));
});
