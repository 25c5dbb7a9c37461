import { expect, test, vi } from 'vitest';
import { createThreads, OverCap } from '../threads/threads';
import { schemaIssues } from './schema-check';

test('a check that timed out is made again, and one that finished is not', async () => {
  const threads = createThreads();
  const jobs = vi.spyOn(threads, 'run').mockRejectedValueOnce(new OverCap('takes longer than 60 seconds'));
  const check = () => schemaIssues(threads, [{ kind: 'document_valid', value: 'a.json', schema: { type: 'object' } }]);
  expect(await check()).toMatchObject([{ message: 'Reading this schema takes longer than 60 seconds.' }]);
  expect([await check(), await check()]).toEqual([[], []]);
  expect(jobs).toHaveBeenCalledTimes(2);
});
