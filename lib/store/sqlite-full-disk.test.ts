import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startProcess, mcpServers } from '../testing/processes';
import { call, gate, say, startScriptedModel } from '../testing/scripted-model';

// A limit on the size of files fails the COMMIT itself, as a full disk does and max_page_count does not.
test.skipIf(spawnSync('prlimit', ['--version']).error)(
  'a disk that takes nothing is a 503 and no tool is called; when it has room, the product goes on',
  async () => {
    const model = await startScriptedModel();
    onTestFinished(model.stop);
    const server = await startProcess('serve', model, {}, { mcpServers, concurrency: 1 });
    const limitFiles = (bytes: string) => execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
    const submit = (name: string, query = '') =>
      server.api('POST', `/api/tasks${query}`, { message: 'Act', model: name, tools: ['unruly__act'] });
    const get = (id: string) => server.api('GET', `/api/tasks/${id}`);
    const health = async () => (await fetch(`${server.url}/api/health`)).status;

    const [calls, held] = [join(server.dir, 'calls'), gate()];
    const act = call('unruly__act', { log: calls, reply: { content: [] } });
    const first = model.script([{ ...act, text: [held] }]);
    const running = await submit(first.model);
    await expect.poll(() => first.requests.length).toBe(1);
    const queued = await submit(model.script([say('Later.')]).model);

    limitFiles('1');
    held.open();
    await expect.poll(() => server.log).toContain('store.failed');
    await expect(submit(first.model)).rejects.toThrow('storage_unavailable');
    expect([await health(), (await get(running.id)).status]).toEqual([503, 'running']);
    limitFiles('unlimited');

    await expect.poll(async () => (await get(queued.id)).answer).toBe('Later.');
    expect([await health(), (await get(running.id)).execution.reason]).toEqual([200, 'interrupted']);
    expect(existsSync(calls)).toBe(false);
    await submit(model.script([act, say('Done.')]).model, '?wait=true');
    expect(readFileSync(calls, 'utf8')).toBe('act\n');
    model.checkScripts();
  },
);
