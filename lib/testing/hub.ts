// A stand-in for the model hub, which has the tiny judge. Like the real one, it redirects to where the files are.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { readJudgeSetup } from '../judges/builtin/setup';
import { TINY_JUDGE, tinyJudgeEnv } from './judge';

export const WEIGHTS = 'model.safetensors';

type Answer = (response: ServerResponse, content: Buffer) => unknown;

export async function startHub() {
  const installed = readJudgeSetup(tinyJudgeEnv());
  const answers = new Map<string, Answer>();
  const asked: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    const name = basename(url);
    if (url === `/${TINY_JUDGE.repository}/resolve/${TINY_JUDGE.revision}/${name}`) {
      response.writeHead(302, { location: `/files/${name}` }).end();
    } else if (url === `/files/${name}`) {
      asked.push(name);
      const content = readFileSync(join(installed.modelFolder, name));
      const answer = answers.get(name);
      answers.delete(name);
      if (answer) answer(response, content);
      else response.end(content);
    } else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const env = {
    ...tinyJudgeEnv(),
    PROOFRUN_MODELS_DIR: mkdtempSync(join(tmpdir(), 'proofrun-models-')),
    HF_ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    no_proxy: '127.0.0.1',
  };
  const setup = readJudgeSetup(env);
  symlinkSync(installed.runtimeFolder, setup.runtimeFolder, 'junction');

  return {
    /** For a product that has the runtime, and has yet to fetch the model from here. */
    env,
    setup,
    /** The names of the files that were asked for. */
    asked,
    answerOnce: (name: string, answer: Answer) => void answers.set(name, answer),

    /** The next download stops halfway through the weights, until the function that this gives is called. */
    holdHalfway(): () => void {
      const opened = new AbortController();
      const wait = once(opened.signal, 'abort');
      answers.set(WEIGHTS, async (response, content) => {
        const half = Math.floor(content.length / 2);
        response.write(content.subarray(0, half));
        await wait;
        response.end(content.subarray(half));
      });
      return () => opened.abort();
    },

    stop() {
      server.close().closeAllConnections();
      rmSync(setup.folder, { recursive: true, force: true });
    },
  };
}

export type Hub = Awaited<ReturnType<typeof startHub>>;
