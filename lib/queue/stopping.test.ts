// The built server, as a process of its own.
import { expect, onTestFinished, test } from 'vitest';
import { testDatabase } from '../testing/database';
import { startProcess } from '../testing/processes';
import { calculate, gate, say, startScriptedModel } from '../testing/scripted-model';

test('SIGTERM lets a running task finish, and a queued one runs after the next start', async () => {
  const model = await startScriptedModel();
  onTestFinished(model.stop);
  const server = await startProcess(
    'serve',
    model,
    { PROOFRUN_DATABASE_URL: await testDatabase() },
    { concurrency: 1 },
  );
  const held = gate();
  const [running, queued] = [model.script([{ ...calculate('1+1'), text: [held] }, say('2')]), model.script([say('3')])];
  const reply = server.api('POST', '/api/tasks?wait=true', { message: 'One', model: running.model });
  await expect.poll(() => running.requests.length).toBe(1);
  const { id } = await server.api('POST', '/api/tasks', { message: 'Two', model: queued.model });

  const exitCode = server.stop('SIGTERM');
  await expect.poll(() => server.log).toContain('"stopping"');
  held.open();
  expect([(await reply).answer, await exitCode, queued.requests]).toEqual(['2', 0, []]);

  await server.start();
  await expect.poll(async () => (await server.api('GET', `/api/tasks/${id}`)).answer).toBe('3');
  model.checkScripts();
});
