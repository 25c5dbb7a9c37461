import { setTimeout as sleep } from 'node:timers/promises';
import { calculate, say, type ScriptedModel } from '../scripted-model';
import type { Server } from '../server';
import type { Random } from './random';

const SUBMIT_MS = 300;
const MOST_SUBMISSIONS = 5000;
export const SUITE = { every: 20, tasks: 10, concurrency: 3 };

/** A pause that begins when the model reaches it. */
const pause = (ms: number) => ({ then: (resume: () => void) => setTimeout(resume, ms) }) as unknown as Promise<void>;

/** Submits tasks and suites until `stop`. Every task has a model name of its own, so its requests can be counted. */
export function startLoad(servers: Server[], model: ScriptedModel, random: Random) {
  const load = { tasks: [] as string[], suites: [] as string[], requests: new Map<string, object[]>() };
  let isStopped = false;

  function newTask() {
    const turns = [{ ...calculate('192*3'), text: [pause(random(600))] }, say('It is ', pause(random(600)), '576.')];
    const { model: name, requests } = model.script(turns);
    load.requests.set(name, requests);
    const criteria = [{ kind: 'calculation_matches', value: '576' }];
    return { message: 'Calculate 192*3', model: name, requirements: { criteria } };
  }

  async function submit(kind: 'tasks' | 'suites') {
    const body =
      kind === 'tasks'
        ? newTask()
        : { tasks: Array.from({ length: SUITE.tasks }, newTask), concurrency: SUITE.concurrency };
    const reply = await servers[random(servers.length)]!.api('POST', `/api/${kind}`, body).catch(() => null);
    if (reply) load[kind].push(reply.id);
  }

  const submitting = (async () => {
    const replies = [];
    for (let count = 0; !isStopped && count < MOST_SUBMISSIONS; count++) {
      replies.push(submit(count % SUITE.every ? 'tasks' : 'suites'));
      await sleep(SUBMIT_MS);
    }
    await Promise.all(replies);
  })();
  return { ...load, stop: () => ((isStopped = true), submitting) };
}
