// The judge's thread must neither keep a process alive nor crash it on the way out.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { TINY_JUDGE, tinyJudgeEnv } from '../../testing/judge';
import { startProcess } from '../../testing/processes';
import { tempFolder, writeFiles } from '../../testing/product';
import { read, say, startScriptedModel } from '../../testing/scripted-model';
import { cleanEnv, COMMAND } from '../../testing/server';

async function prepare() {
  const model = await startScriptedModel();
  onTestFinished(model.stop);
  const folder = tempFolder();
  const task = {
    message: 'Sum up the news.',
    model: model.script([read('news.txt'), say(TINY_JUDGE.entailed[0]!)]).model,
    requirements: { criteria: [{ kind: 'claims_supported' }] },
  };
  writeFiles(folder, { 'sources/news.txt': TINY_JUDGE.source });
  return { model, folder, task, env: { ...tinyJudgeEnv(), PROOFRUN_SOURCES_DIR: join(folder, 'sources') } };
}

test('`proofrun run` ends by itself after it has used the judge', async () => {
  const { model, folder, task, env } = await prepare();
  const providers = [{ id: 'scripted', type: 'openai-compatible', base_url: `${model.url}/v1` }];
  writeFiles(folder, { 'task.json': JSON.stringify(task), 'proofrun.config.json': JSON.stringify({ providers }) });
  const options = { cwd: folder, env: Object.assign(cleanEnv() as NodeJS.ProcessEnv, env) };
  const { stdout } = await promisify(execFile)(process.execPath, [COMMAND, 'run', 'task.json', '--json'], options);
  expect(JSON.parse(stdout).status).toBe('verified');
  expect(stdout).toContain(TINY_JUDGE.revision);
});

test('a server with the judge loaded stops cleanly', async () => {
  const { model, task, env } = await prepare();
  const server = await startProcess('serve', model, env);
  expect((await server.api('POST', '/api/tasks?wait=true', task)).status).toBe('verified');
  expect(await server.stop('SIGTERM')).toBe(0);
});
