import { expect, test } from 'vitest';
import { taskRequestSchema } from '../api/task-request';
import { taskQuerySchema } from '../contract/history';
import { LIMITS } from '../contract/limits';
import { readJson, readQuery } from './input';

const ADDRESS = 'http://localhost/api/tasks';
const post = (body: BodyInit, headers = {}) =>
  readJson(
    new Request(ADDRESS, { method: 'POST', body, headers: { 'content-type': 'application/json', ...headers } }),
    taskRequestSchema,
  );

test.each<[string, number, BodyInit, object?]>([
  ['another media type', 415, '{}', { 'content-type': 'text/plain' }],
  ['a media type that only begins alike', 415, '{}', { 'content-type': 'application/jsonl' }],
  ['no body', 400, ''],
  ['cut JSON', 400, '{"message":'],
  ['a repeated key', 400, '{"message":"a","message":"b"}'],
  ['bytes that are no UTF-8', 400, Buffer.from('{"message":"\xe9"}', 'latin1')],
  ['a declared size over the limit', 413, '{}', { 'content-length': String(LIMITS.bodyBytes + 1) }],
  ['a real size over the limit', 413, ' '.repeat(LIMITS.bodyBytes + 1)],
  ['deep nesting', 422, '['.repeat(100_000) + ']'.repeat(100_000)],
  ['no object', 422, 'null'],
  ['an unknown key named __proto__', 422, '{"message":"a","__proto__":{"name":"b"}}'],
])('refuses %s with %i', async (_, status, body, headers) => {
  await expect(post(body, headers)).rejects.toMatchObject({ status });
});

test('keeps every digit of a number', async () => {
  const body =
    '{"message":"a","requirements":{"criteria":[{"kind":"calculation_matches","value":18446744073709551617}]}}';
  const { requirements } = await post(body, { 'content-type': 'Application/JSON; charset=utf-8' });
  expect(requirements.criteria[0]!.value).toBe('18446744073709551617');
});

test('a query’s empty parameters are absent, and its wrong ones are named', () => {
  const query = (search: string) => readQuery(new Request(ADDRESS + search), taskQuerySchema);
  expect(query('?status=&limit=5')).toEqual({ limit: 5 });
  expect(() => query('?limit=0')).toThrow(/^limit:/);
  expect(() => query('?state=queued')).toThrow(/^state:/);
});
