import { createHash } from 'node:crypto';
import { rmSync, symlinkSync, truncateSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readSettings } from '../config/settings';
import type { ReadOutput } from '../contract/evidence';
import { LIMITS } from '../contract/limits';
import { packagePath } from '../installation';
import { PROVIDER_TYPES } from '../models/provider-types/registry';
import { openSources } from '../sources/sources';
import { tempFolder, writeFiles, type Files } from '../testing/product';
import type { JsonObject } from '../text/json';
import { createThreads } from '../threads/threads';
import { BUILTINS } from './builtins';

/** A sources folder beside a private one, with the data folder inside it. */
async function folderWith(files: Files, links: Record<string, string> = {}) {
  const base = tempFolder();
  const sourcesDir = join(base, 'sources');
  writeFiles(base, {
    'sources-private/pay.txt': 'private',
    'sources/data/key.txt': 'private',
    'sources/.env': 'private',
    'config.json': '{}',
  });
  writeFiles(sourcesDir, files);
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(sourcesDir, name));
  const dataDir = join(sourcesDir, 'data');
  const sources = await openSources(
    {
      ...readSettings({ PROOFRUN_CONFIG: join(base, 'config.json') }, PROVIDER_TYPES),
      sourcesDir,
      dataDir,
      keyFile: join(base, 'sources-private/pay.txt'),
      seedSources: false,
    },
    createThreads(),
  );
  const tools = Object.values(BUILTINS).map((tool) => tool.open({ sources }));
  const runner = (name: string) => async (input: JsonObject) => {
    const { outcome, text } = await tools.find((tool) => tool.name === name)!.run(input, new AbortController().signal);
    return { ...outcome, told: text };
  };
  return {
    base,
    sourcesDir,
    read: runner('read_source'),
    list: runner('list_sources'),
    search: runner('search_sources'),
  };
}

const sample = (name: string) => readFileSync(packagePath(`lib/testing/samples/${name}`));

const LINKS = {
  'out.txt': '../sources-private/pay.txt',
  out: '../sources-private',
  'env.txt': '.env',
  loop: '.',
  'in.txt': 'a/b.txt',
};

describe('read_source', () => {
  test.each([
    ['UTF-8', Buffer.from('“Café” €5')],
    ['UTF-8 with a mark', Buffer.from('\ufeff“Café” €5')],
    ['UTF-16LE', Buffer.from('\ufeff“Café” €5', 'utf16le')],
    ['UTF-16BE', Buffer.from('\ufeff“Café” €5', 'utf16le').swap16()],
    ['Windows-1252', Buffer.from('\x93Caf\xe9\x94 \x805', 'latin1')],
  ])('reads %s, with the digest of its bytes', async (_, bytes) => {
    const { read } = await folderWith({ 'a.txt': bytes });
    const sha256 = createHash('sha256').update(bytes).digest('hex');
    expect((await read({ path: 'a.txt' })).output).toMatchObject({
      text: '“Café” €5',
      sha256,
      range: { start: 0, end: 9 },
      total: 9,
    });
  });

  test.each([
    ['café.txt', 'cafe\u0301.txt'],
    ['at 9 AM.txt', 'at 9\u202fAM.txt'],
    ['.\\a\\b.txt', 'a/b.txt'],
    ['a/../a//b.txt', 'a/b.txt'],
    ['in.txt', 'a/b.txt'],
  ])('records %j as its real path', async (path, real) => {
    const { read } = await folderWith({ [real]: 'text' }, LINKS);
    expect((await read({ path })).output).toMatchObject({ path: real, text: 'text' });
  });

  test.each([
    ['../sources-private/pay.txt', /outside/],
    ['out.txt', /outside/],
    ['out/pay.txt', /outside/],
    ['/a/b.txt', /outside/],
    ['a/b.txt\0', /outside/],
    ['.env', /hidden/],
    ['env.txt', /outside/],
    ['data/key.txt', /outside/],
    ['a/bb.txt', /There is no.*b\.txt/],
    ['a', /folder/],
    ['blank.txt', /no text/],
    ['image.png', /not a text file/],
    ['huge.txt', /50 MiB/],
  ])('fails on %j, without saying where the folder is', async (path, error) => {
    const files = {
      'a/b.txt': 'text',
      'blank.txt': ' \n',
      'image.png': Buffer.from([0x89, 1, 2, 3, 0, 0, 4]),
      'huge.txt': '',
    };
    const { read, base, sourcesDir } = await folderWith(files, LINKS);
    truncateSync(join(sourcesDir, 'huge.txt'), LIMITS.sourceBytes + 1);
    const result = await read({ path });
    expect(result).toMatchObject({ ok: false, output: null, error: expect.stringMatching(error) });
    expect(result.told).not.toContain(base);
  });

  test.each([1, 2, 3, 7])('pages of %i cover the file and split no character', async (limit) => {
    const text = 'a😀\n😀😀b\nc';
    const { read } = await folderWith({ 'a.txt': text });
    const pages: ReadOutput[] = [];
    for (let offset = 0; offset < text.length; offset = pages.at(-1)!.range.end) {
      pages.push((await read({ path: 'a.txt', offset, limit })).output as ReadOutput);
    }
    expect(pages.map((page) => page.text.toWellFormed()).join('')).toBe(text);
  });

  test('says where to read on, takes numbers as text and null as nothing, and refuses an offset past the end', async () => {
    const { read } = await folderWith({ 'a.txt': 'line\n'.repeat(5000) });
    expect((await read({ path: 'a.txt', offset: null })).told).toContain('offset 20000');
    expect((await read({ path: 'a.txt', offset: '20000' })).output).toMatchObject({
      places: [{ offset: 20_000, line: 4001 }],
      range: { end: 25_000 },
    });
    expect((await read({ path: 'a.txt', offset: 25_000 })).error).toMatch(/past the end/);
  });
});

describe('list_sources', () => {
  test('lists what can be read, and nothing else', async () => {
    const { list } = await folderWith({ 'a/b.txt': 'text', '~$lock.docx': 'x' }, LINKS);
    expect((await list({})).told).toBe('a/b.txt (4 bytes)\nin.txt (4 bytes)');
    expect((await list({ path: 'a' })).output).toEqual({ sources: [{ path: 'a/b.txt', bytes: 4 }], total: 1 });
    expect((await list({ path: 'out' })).ok).toBe(false);
  });

  test('does not say where a folder that is gone was', async () => {
    const { list, sourcesDir } = await folderWith({});
    rmSync(sourcesDir, { recursive: true });
    expect((await list({})).error).toBe('The sources folder cannot be read (ENOENT).');
  });
});

describe('search_sources', () => {
  test.each([
    ['net REVENUE', [{ path: 'a/b.txt', offset: 6, text: 'Net revenue rose.' }]],
    ['revenue title', [{ path: 'a/b.txt', offset: 6, text: 'Net revenue rose.' }]],
    ['revenue fell', []],
    ['.*', []],
    ['private', []],
  ])('for %j', async (query, matches) => {
    const { search } = await folderWith({ 'a/b.txt': 'Title\nNet revenue rose.\n' }, { 'out.txt': LINKS['out.txt'] });
    expect((await search({ query })).output).toEqual({ matches, complete: true });
  });

  test('names the files that it could not search, or not in full', async () => {
    const { search } = await folderWith({
      'a.txt': 'Rent',
      'cut.xlsx': 'Invoice',
      'half.pdf': sample('half-scanned.pdf'),
    });
    const { told, output } = await search({ query: 'invoice' });
    expect(output).toMatchObject({ unsearched: { files: [{ path: 'cut.xlsx' }, { path: 'half.pdf' }], total: 2 } });
    expect(told).toMatch(/cut\.xlsx is damaged.*\n.*half\.pdf has pages with no text: 2\./);
    expect(told).not.toContain('Nothing was found');
    expect((await search({ query: 'rent' })).told).toMatch(/^a\.txt[^]*cut\.xlsx/);
  });

  test('counts the unsearched files that it does not name, but no empty one', async () => {
    const files = Object.fromEntries(Array.from({ length: 23 }, (_, index) => [`${index}.docx`, 'x']));
    const { search } = await folderWith({ ...files, 'empty/a.txt': '', 'empty/b.txt': '\n' });
    expect((await search({ query: 'word' })).told).toContain('And 3 more.');
    expect((await search({ query: 'word', path: 'empty' })).told).toBe('Nothing was found.');
  });

  test('says when it stopped early, and quotes no half of a character', async () => {
    const files = Object.fromEntries(
      Array.from({ length: 51 }, (_, index) => [`${index}.txt`, `${'😀'.repeat(99)} word`]),
    );
    const { told } = await (await folderWith(files)).search({ query: 'word' });
    expect(told).toContain('The search stopped here');
    expect(told.isWellFormed()).toBe(true);
  });
});
