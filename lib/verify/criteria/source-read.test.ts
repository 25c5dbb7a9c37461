import { describe, expect, test } from 'vitest';
import { called, failed, checked, queried, read, type Call } from '../../testing/records';

const PATH = 'legal/terms.md';
const check = (calls: Call[], answer = 'See terms.md.', complete?: boolean) =>
  checked({ kind: 'source_read', value: PATH, complete }, answer, calls);

describe('the read', () => {
  // prettier-ignore
  test.each<[string, Call[], string, string[]]>([
    ['none', [], 'not_read', []],
    ['a search', [called('search_sources', { query: 'terms' }, { path: PATH })], 'not_read', []],
    ['the same name in another folder', [read('old/terms.md'), read('terms.md')], 'not_read', ['e1', 'e2']],
    ['a failure on another file', [failed('read_source', { path: 'other.md' }), failed('read_source', 'broken')], 'not_read', []],
    ['a failure', [failed('read_source', { path: './legal\\terms.md' })], 'read_failed', ['e1']],
    ['a success after a failure', [failed('read_source', { path: PATH }), read(PATH), read('other.md')], 'matched', ['e2']],
    ['through a link', [read('store/v2.md', 'Text.', { link: PATH })], 'matched', ['e1']],
  ])('%s', (_, calls, reason, evidence_ids) => expect(check(calls)).toMatchObject({ reason, evidence_ids, codes: [] }));

  const part = (start: number, end: number, sha256 = 'a') =>
    read(PATH, '0123456789', { range: { start, end }, sha256 });
  test.each<[string, Call[], boolean]>([
    ['pages in any order', [part(6, 10), part(0, 4), part(3, 6)], true],
    ['the first page twice', [part(0, 5), part(0, 5)], false],
    ['a gap', [part(0, 4), part(5, 10)], false],
    ['a page without text', [read(PATH, 'Text.', { pages_without_text: [2] })], false],
    ['halves of two versions', [part(0, 5), part(5, 10, 'b')], false],
  ])('%s', (_, calls, covers) => {
    expect(check(calls)).toMatchObject({ passed: true, codes: covers ? [] : ['partial_read'] });
    expect(check(calls, 'terms.md', true).reason).toBe(covers ? 'matched' : 'incomplete_read');
  });

  test('its failure comes before a missing citation', () => {
    expect(check([part(0, 5)], 'Done.', true).reason).toBe('incomplete_read');
  });
});

describe('the citation', () => {
  const cite = (value: string, answer: string) => checked({ kind: 'source_read', value }, answer, [read(value)]);

  // prettier-ignore
  test.each([
    '(terms.md)', '_terms.md_', '`legal/terms.md`', '[the terms](legal/terms.md#fees)', "terms.md's fees", 'terms.md:12', '见terms.md。',
    'one file—**terms.md**—says so', 'as stated[terms.md](#1)[more](#2)', 'terms.md¹', 'terms.md에 따르면', 'src/legal/terms.md',
  ])('%j names it', (answer) => expect(cite(PATH, answer)).toMatchObject({ passed: true, marked: ['terms.md'], codes: [] }));

  // prettier-ignore
  test.each([
    'the terms', 'terms.mdx', 'terms.md.old', 'terms_md', 'my-terms.md', 'my\\_terms.md', 'my.terms.md', '.terms.md', 'my-**terms.md**', 'my-\nterms.md', 'a—my-terms.md', 'a—b-terms.md', 'terms.md-a—b',
  ])('%j does not', (answer) => expect(cite(PATH, answer)).toMatchObject({ reason: 'not_cited', spans: [], evidence_ids: ['e1'] }));

  // prettier-ignore
  test.each([
    ['a_b.md', 'a\\_b.md', true], ['cafe\u0301 1\u202fPM.txt', 'Café 1 PM.txt', true], ['my café.md', '[it](my%20caf%C3%A9.md)', true],
    ['R&D (1).md', '[it](R%26D%20%281%29.md)', true], ['__init__.py', 'In `__init__.py`', true], ['__init__.py', 'In init.py', false], ['a\ud800.md', 'a.md', false],
  ])('%j is named by %j: %s', (path, answer, named) => expect(cite(path, answer).passed).toBe(named));

  test.each([
    [PATH, 'See old/terms.md', ['other_folder']],
    [PATH, 'See terms.md, not old/terms.md', []],
    [`eu/${PATH}`, 'See legal/terms.md', []],
    ['terms.md', 'See sources/terms.md', []],
  ])('%j named as %j brings %j', (path, answer, codes) =>
    expect(cite(path, answer)).toMatchObject({ passed: true, codes }),
  );
});

test.each([
  ['select count(*) from data where amount > 5', {}, true],
  ['select count(*) as "limit" from data -- no limit', {}, true],
  ['select * from data LIMIT 5', {}, false],
  ['select count(*) from (select * from data limit 5)', {}, false],
  ['select * from data', { cut: true }, false],
  ['select 1', { tables: [] }, false],
])('the query %s with %j is a read, and complete: %s', (sql, more, isComplete) => {
  const calls = [queried('a.csv', sql, [[1]], more)];
  const check = (complete: boolean) => checked({ kind: 'source_read', value: 'a.csv', complete }, 'See a.csv.', calls);
  expect(check(false)).toMatchObject({ passed: true, codes: isComplete ? [] : ['partial_read'] });
  expect(check(true).reason).toBe(isComplete ? 'matched' : 'incomplete_read');
});

test('with cite false, the file must be read but need not be named', () => {
  const criterion = { kind: 'source_read', value: 'a.csv', cite: false } as const;
  expect(checked(criterion, 'Sales rose.', [read('a.csv')]).passed).toBe(true);
  expect(checked(criterion, 'Sales rose.', [queried('b.csv', 'select * from data', [])]).reason).toBe('not_read');
});
