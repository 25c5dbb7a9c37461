import { expect, test } from 'vitest';
import { ROUTES } from '../api/routes';
import { addressRefusal } from './addressing';

test.each([
  ['PUT', '/api/sources/50%.txt', 400],
  ['PUT', '/api/sources/50%25.txt?q=%', undefined],
  ['GET', '/api/tasks/1/cancel?a=b', 405],
  ['POST', '/api/sources/a/b.txt', 405],
  ['HEAD', '/api/health', undefined],
  ['POST', '/api/nothing', undefined],
])('%s %s is refused with %s', (method, url, status) => expect(addressRefusal(method, url)?.status).toBe(status));

test('no route of the API is refused', () => {
  const calls = Object.keys(ROUTES).map((route) => route.replace(/\{\w+\}/g, 'a').split(' '));
  expect(calls.filter(([method, url]) => addressRefusal(method, url))).toEqual([]);
});
