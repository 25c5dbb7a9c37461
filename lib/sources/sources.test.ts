// The samples were saved by LibreOffice, and locked with qpdf.
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test, vi } from 'vitest';
import { packagePath } from '../installation';
import { startProduct, tempFolder, writeFiles } from '../testing/product';
import { read, say } from '../testing/scripted-model';
import { workbookOf } from '../testing/workbooks';
import { describePlace, placeAt } from '../text/places';
import { createThreads } from '../threads/threads';
import { Folder } from './folder';
import { createReader } from './reader';

const sample = (name: string) => readFileSync(packagePath(`lib/testing/samples/${name}`));

async function withFile(name: string, bytes: Uint8Array | string = sample(name)) {
  const product = await startProduct({ sources: { [name]: bytes } });
  return { product, sources: product.runtime.sources };
}

async function* chunks(...texts: (string | Error)[]) {
  for (const text of texts) {
    if (text instanceof Error) throw text;
    yield Buffer.from(text);
  }
}

describe('a file that is read', () => {
  test.each([
    ['report.pdf', 'rose to €4,200, an “efficient” year', 'page 1, line 2'],
    ['report.pdf', '120\t450', 'page 1, line 4'],
    ['report.pdf', '12.5%', 'page 2, line 1'],
    ['no-printing.pdf', '12.5%', 'page 2, line 1'],
    ['report.docx', 'Harbour\t120\t450', 'line 4'],
    ['book.xlsx', 'Revenue in €', 'sheet Sales, cell C2'],
    ['book.xlsx', '1650.5', 'sheet Sales, cell C3'],
    ['book.xlsx', '3301', 'sheet Sales, cell C5'],
    ['book.xlsx', '2024-05-20\t0.3\n', 'sheet Dates, cell A1'],
  ])('%s has %j at %s, on whichever page it is read', async (name, text, place) => {
    const { sources } = await withFile(name);
    const at = (await sources.read(name, {})).text.indexOf(text);
    expect(at).toBeGreaterThan(0);
    for (const offset of [0, at - 1, at]) {
      const page = await sources.read(name, { offset });
      expect(describePlace(placeAt(page.text, page.places, at, offset))).toBe(place);
    }
    expect((await sources.search(text.trim().toUpperCase(), undefined)).matches).toMatchObject([{ path: name }]);
  });

  test('a carriage return ends a line, alone or before a line feed', async () => {
    const { sources } = await withFile('old.txt', 'a\r\rb\r\nc\r\r\nd\r');
    expect((await sources.read('old.txt', {})).text).toBe('a\n\nb\r\nc\r\r\nd\n');
    expect((await sources.read('old.txt', { offset: 10 })).places).toEqual([{ offset: 10, line: 5 }]);
  });

  test('the model is told of a hidden sheet and an unsaved result, in words that are not the file’s', async () => {
    const rows = '<row><c><v>7</v></c><c><f>A1*2</f></c></row>';
    const { product, sources } = await withFile('a.xlsx', workbookOf(rows, { state: 'veryHidden' }));
    const { requests } = await product.run([read('a.xlsx'), say('Done.')]);
    expect(JSON.stringify(requests[1])).toMatch(/\[=\?\] marks a formula with no saved value.*\[Hidden sheet Sales\]/);
    expect((await sources.read('a.xlsx', {})).text).toBe('7\t[=?]\n');
  });

  test('a footnote’s mark is no digit of the number beside it', async () => {
    const { product } = await withFile('raised.pdf');
    const { task } = await product.run([read('raised.pdf'), say('Not 5762, 106 or 214, but 576 and 14.')], {
      requirements: { criteria: [{ kind: 'numbers_supported' }] },
    });
    const { traces } = task.verifications[0].criteria[0];
    expect(traces!.filter(({ found }) => found).map(({ text }) => text)).toEqual(['576', '14']);
  });

  const bomb = () => zipSync({ 'word/document.xml': new Uint8Array(201 * 2 ** 20) }, { level: 1 });
  test.each<[string, RegExp, (() => Uint8Array | string)?]>([
    ['locked.pdf', /locked with a password/],
    ['scan.pdf', /as a scan does.*OCR/],
    ['book.xls', /old Office format/],
    [
      'locked.xlsx',
      /locked with a password/,
      () => Buffer.concat([sample('book.xls'), Buffer.from('EncryptedPackage', 'utf16le')]),
    ],
    ['cut.pdf', /damaged/, () => sample('report.pdf').subarray(0, 300)],
    ['cut.docx', /damaged/, () => sample('report.docx').subarray(0, 2000)],
    ['wide.txt', /wide.txt seems to be in UTF-32.*Save it as UTF-8/, () => Buffer.from('fffe000041000000', 'hex')],
    ['page.pdf', /not really a PDF/, () => '<html>Not found</html>'],
    ['slides.pptx', /format that cannot be read/, () => zipSync({ 'ppt/a.xml': new Uint8Array(1) })],
    ['bomb.docx', /200 MiB when unpacked/, bomb],
  ])('%s is refused with its cause', async (name, cause, bytes) => {
    const { sources } = await withFile(name, bytes?.());
    await expect(sources.read(name, {})).rejects.toThrow(cause);
  });

  test('a page without text is unread, and the model is told', async () => {
    const { product } = await withFile('half-scanned.pdf');
    const criteria = [{ kind: 'source_read' as const, value: 'half-scanned.pdf', complete: true }];
    const { task, requests } = await product.run([read('half-scanned.pdf'), say('half-scanned.pdf')], {
      requirements: { criteria },
    });
    expect(task.verifications[0].criteria[0]).toMatchObject({
      reason: 'incomplete_read',
      explanation: expect.stringContaining('page 2 had no text'),
    });
    expect(JSON.stringify(requests[1])).toMatch(/have not seen: 2\..*\[Page 1\]/);
  });

  test('one content is parsed once, and a changed file again', async () => {
    const root = tempFolder();
    writeFiles(root, { 'a.pdf': sample('report.pdf'), 'b.pdf': sample('report.pdf') });
    const [folder, threads] = [new Folder(root, () => false), createThreads()];
    const run = vi.spyOn(threads, 'run');
    const reader = createReader(threads);
    await Promise.all(['a.pdf', 'a.pdf', 'b.pdf'].map(async (name) => reader(await folder.find(name))));
    expect(run).toHaveBeenCalledTimes(1);
    writeFiles(root, { 'a.pdf': sample('half-scanned.pdf') });
    expect((await reader(await folder.find('a.pdf'))).pagesWithoutText).toEqual([2]);
  });
});

describe('storing', () => {
  test('a name that looks the same is the same file', async () => {
    const { sources } = await withFile('Café/a b.txt'.normalize('NFD'), 'old');
    await expect(sources.store('Café/a\u202fb.txt', chunks('new'), false)).rejects.toMatchObject({ status: 409 });
    await sources.store('Café\\a b.txt', chunks('ne', 'w'), true);
    expect(await sources.list()).toHaveLength(1);
    expect((await sources.read('Café/a b.txt', {})).text).toBe('new');
    await sources.remove('Café/a b.txt');
    await expect(sources.remove('Café/a b.txt')).rejects.toMatchObject({ status: 404 });
  });

  test('an upload that breaks off leaves nothing, and spoils nothing', async () => {
    const { sources, product } = await withFile('a.txt', 'old');
    for (const path of ['a.txt', 'new/b.txt'])
      await expect(sources.store(path, chunks('half', new Error('gone')), true)).rejects.toThrow('broke off');
    expect(readdirSync(product.sourcesDir)).toEqual(['a.txt']);
    expect((await sources.read('a.txt', {})).text).toBe('old');
  });

  test('of two uploads of one name, one wins', async () => {
    const { sources } = await withFile('a.txt', 'x');
    const results = await Promise.allSettled(['1', '2'].map((text) => sources.store('b.txt', chunks(text), false)));
    expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });

  test.each(['../x.txt', 'out/x.txt', '.env', 'a.txt/x.txt', `${'x'.repeat(300)}.txt`, ''])(
    '%j is refused',
    async (path) => {
      const { sources, product } = await withFile('a.txt', 'x');
      const outside = tempFolder();
      symlinkSync(outside, join(product.sourcesDir, 'out'));
      await expect(sources.store(path, chunks('x'), true)).rejects.toMatchObject({ name: 'Refusal' });
      expect([readdirSync(outside), readdirSync(product.sourcesDir)]).toEqual([[], ['a.txt', 'out']]);
    },
  );
});
