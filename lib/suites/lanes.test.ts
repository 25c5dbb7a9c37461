import { expect, test } from 'vitest';
import { suiteRequestSchema } from '../api/suite-request';
import { mcpServers } from '../testing/processes';
import { startProduct } from '../testing/product';

const setsUp = (name: string, server: string) => ({ name, setup: [{ tool: `${server}__look`, arguments: {} }] });
const calls = (name: string, ...servers: string[]) => ({ name, tools: servers.map((server) => `${server}__*`) });
const checks = (name: string, criterion: object) => ({ name, requirements: { criteria: [criterion] } });

/** Nothing runs until `runtime.work()`, so the queued tasks are just those that could go on at once. */
async function start() {
  const config = { mcpServers: { one: mcpServers.unruly, two: mcpServers.unruly } };
  const product = await startProduct({ work: false, config });
  const queued = async () => (await product.tasks.list({ status: 'queued', limit: 99 })).tasks;
  return {
    product,
    submit: (tasks: object[], more = {}) =>
      product.runtime.suites.submit(
        suiteRequestSchema.parse({ tasks: tasks.map((task) => ({ message: 'Calculate 1+1', ...task })), ...more }),
      ),
    live: async () =>
      (await queued())
        .map(({ name }) => name)
        .sort()
        .join(''),
    end: async (name: string) => product.tasks.cancel((await queued()).find((task) => task.name === name)!.id),
  };
}

test.each([
  ['a probe', [checks('a', { kind: 'state_matches', value: 'one__look', expect: {} })], 'a', ['one']],
  ['a task that can only call the server', [calls('a', 'one'), setsUp('b', 'one')], 'a', ['one']],
  ['two servers', [setsUp('a', 'one'), setsUp('b', 'two')], 'ab', ['one', 'two']],
  ['a task on both', [setsUp('a', 'one'), setsUp('b', 'two'), calls('c', 'one', 'two')], 'a', ['one', 'two']],
  ['no setup or probe', [calls('a', 'one'), checks('b', { kind: 'tool_succeeded', value: 'one__act' })], 'aabb', []],
  ['tasks that use another server or none', [setsUp('a', 'one'), calls('b', 'two'), { name: 'c' }], 'abbcc', ['one']],
])('with %s, only the runs that can disturb each other wait', async (_, tasks, expected, servers) => {
  const { submit, live } = await start();
  expect((await submit(tasks, { trials: 2 })).one_at_a_time).toEqual(servers);
  expect(await live()).toBe(expected);
});

test('a stated concurrency is followed', async () => {
  const { submit, live } = await start();
  expect((await submit([setsUp('a', 'one')], { trials: 5, concurrency: 3 })).one_at_a_time).toEqual([]);
  expect(await live()).toBe('aaa');
});

test('suites take turns on a server, and one that is cancelled gives up its turn', async () => {
  const { product, submit, live, end } = await start();
  const first = await submit([setsUp('a', 'one'), { name: 'z' }], { trials: 3 });
  const second = await submit([setsUp('b', 'one')], { trials: 3 });
  await submit([setsUp('c', 'one')]);
  await end('z');
  expect(await live()).toBe('azz');
  await end('a');
  expect(await live()).toBe('bzz');
  await product.runtime.suites.cancel(first.id);
  expect(await live()).toBe('b');
  await end('b');
  expect(await live()).toBe('c');
  await end('c');
  await product.runtime.suites.cancel(second.id);
  await submit([setsUp('d', 'one')]);
  expect(await live()).toBe('d');
});

test('every run runs once, across a restart, and no two on a server overlap', async () => {
  const { product, submit } = await start();
  const tasks = [setsUp('one', 'one'), { name: 'none' }, setsUp('two', 'two'), calls('one', 'one')];
  const suites = [await submit(tasks, { trials: 2 }), await submit(tasks, { trials: 2 })];
  await product.restart();
  for (const { id } of suites) {
    await expect.poll(async () => (await product.runtime.suites.get(id)).status).toBe('finished');
    const { cases } = await product.runtime.suites.cases(id, { cursor: 0, limit: 9 });
    expect(cases.map(({ runs }) => runs.length)).toEqual([2, 2, 2, 2]);
  }
  const runs = (await product.tasks.list({ limit: 99 })).tasks.filter(({ name }) => name === 'one').reverse();
  const times = runs.flatMap(({ created_at, finished_at }) => [created_at, finished_at]);
  expect(times).toHaveLength(16);
  expect(times).toEqual(times.toSorted());
});
