import { LIMITS } from '../lib/contract/limits';
import { gate, say } from '../lib/testing/scripted-model';
import { expect, test } from './fixtures';

test('with no event stream to spare, the page still follows its task to the end', async ({ page, server, tasks }) => {
  const [others, mine] = [gate(), gate()];
  const other = await tasks.submit([say(others, 'Done.')]);
  const events = `${server.url}/api/tasks/${other.id}/events`;
  const streams = await Promise.all(Array.from({ length: LIMITS.eventStreams }, () => fetch(events)));
  expect(streams.filter(({ ok }) => !ok)).toEqual([]);

  const { path } = await tasks.submit([say(mine, 'A narwhal has one tusk.')]);
  const refused = page.waitForResponse((response) => response.status() === 429);
  await page.goto(path);
  await refused;
  mine.open();
  await expect(page.getByText('A narwhal has one tusk.').first()).toBeVisible({ timeout: 15_000 });

  await streams[0]!.body!.cancel();
  await expect.poll(async () => (await fetch(events, { method: 'HEAD' })).status).toBe(200);
  others.open();
  await Promise.all(streams.slice(1).map((stream) => stream.text()));
});
