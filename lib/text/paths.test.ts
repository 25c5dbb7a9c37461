import { expect, test } from 'vitest';
import { extensionOf, filenameOf, relativePath, samePath } from './paths';

// prettier-ignore
test.each([
  ['./a//b.md', 'a/b.md'], ['a\\b.md', 'a/b.md'], ['a/../b.md', 'b.md'], ['.', ''], ['~$b.docx', '~$b.docx'], ['..b', '..b'],
  ['../b.md', null], ['a/../../b.md', null], ['/b.md', null], ['\\\\host\\b', null], ['C:\\b.md', null], ['~/b.md', null], ['a\0b', null],
])('%j is the relative path %j', (path, relative) => expect(relativePath(path)).toBe(relative));

// prettier-ignore
test.each([
  ['é/a b.md', 'e\u0301\\a\u202fb.md', true], ['a.md', 'A.md', false], ['x/a.md', 'a.md', false], ['../a.md', '../a.md', false],
])('%j and %j are the same path: %s', (a, b, same) => expect(samePath(a, b)).toBe(same));

test('filename and extension', () => {
  expect(filenameOf('a\\b/c.md/')).toBe('c.md');
  expect(['a.tar.GZ', 'a.d/b', 'a'].map(extensionOf)).toEqual(['gz', '', '']);
});
