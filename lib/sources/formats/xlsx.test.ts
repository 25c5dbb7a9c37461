import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { packagePath } from '../../installation';
import { workbookOf } from '../../testing/workbooks';
import { describePlace, placeAt, withHeadings } from '../../text/places';
import { parseFile } from './extract';
import { readXlsx } from './xlsx';

const sample = (name: string) => readFileSync(packagePath(`lib/testing/samples/${name}`));

test('a workbook that LibreOffice saved reads as it is shown, but unrounded', () => {
  const { text, places } = readXlsx(sample('formats.xlsx'));
  expect(withHeadings(text, places, 0).split('\n')).toEqual([
    '[Sheet Formats]',
    'Margin\t12.8%',
    'Unrounded\t12.845%',
    'Price\t$1650.5',
    'Loss\t-$565',
    'Nothing\t0',
    'Euros\t-12.5 €',
    'Francs\tCHF 1200',
    'Thousands\t1234.567',
    'Millions\t$89.498M',
    'Weight\t40 kg',
    'Postcode\t02134',
    'Day\t2024-05-20',
    'Moment\t2024-05-20 21:05:00',
    'Lap\t00:01:23.450',
    'Paid\tTRUE',
    'Sum\t3301',
    'Error\t#DIV/0!',
    'Blank',
    'Struck\t~~500~~',
    '[Hidden sheet Workings]',
    '\tDraft\t77',
    '',
  ]);
});

test('a value in the far corner costs little, and keeps its place', () => {
  const { text, places } = readXlsx(workbookOf('<row r="1048576"><c r="XFD1048576"><v>4200</v></c></row>'));
  expect(text.length).toBeLessThan(300);
  expect(describePlace(placeAt(text, places, text.indexOf('4200')))).toBe('sheet Sales, cell XFD1048576');
});

test('every value is found at its own cell, however the cells are strewn', () => {
  const column = fc.constantFrom('A', 'B', 'Z', 'IW', 'IX', 'IY', 'ZZ', 'XFC', 'XFD');
  const reference = fc.tuple(column, fc.constantFrom(1, 2, 3, 5, 1048576)).map((pair) => pair.join(''));
  fc.assert(
    fc.property(fc.uniqueArray(reference), (references) => {
      const cells = references.map((name) => `<c r="${name}" t="str"><v>(${name})\n.</v></c>`);
      const { text, places } = readXlsx(workbookOf(`<row>${cells.join('')}</row>`));
      const found = references.map((name) => describePlace(placeAt(text, places, text.indexOf(`(${name})`))));
      expect(found).toEqual(references.map((name) => `sheet Sales, cell ${name}`));
    }),
  );
});

test.each([
  ['formats.xlsx', 300],
  ['form.docx', 60],
])('%s with some of its XML changed is read or refused, and nothing is thrown', async (name, numRuns) => {
  const files = unzipSync(sample(name));
  const junk = fc.constantFrom('', '"', '<', '/>', '0', '-1', '1e999', '99999999999', ';', '[', 'ü', '&#9;');
  const edit = fc.record({ file: fc.constantFrom(...Object.keys(files)), at: fc.nat(), cut: fc.nat(9), junk });
  await fc.assert(
    fc.asyncProperty(edit, async ({ file, at, cut, junk }) => {
      const xml = Buffer.from(files[file]).toString();
      const start = at % xml.length;
      const changed = Buffer.from(xml.slice(0, start) + junk + xml.slice(start + cut));
      const parsed = await parseFile(zipSync({ ...files, [file]: changed }, { level: 0 }), name.slice(-4));
      if ('problem' in parsed) expect(parsed.problem).toMatch(/damaged|no text/);
      else expect(parsed.text).not.toMatch(/NaN|undefined|Infinity|Invalid/);
    }),
    { numRuns },
  );
});
