// Kills the built product's processes under load, then checks what became of every task. See scripts/faults.mjs.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { TaskPage } from '../contract/history';
import type { CasePage, Suite } from '../contract/suites';
import { hasEnded, type Task } from '../contract/task';
import { startCluster } from './cluster';
import { calculate, say, startScriptedModel, type ScriptedModel } from './scripted-model';
import { Server } from './server';

export interface FaultOptions {
  seed: number;
  kills: number;
  sqlite: boolean;
}

/** A whole number from 0 up to, but not including, `limit`. */
type Random = (limit: number) => number;
type Cluster = Awaited<ReturnType<typeof startCluster>>;

const KILLS_PER_ROUND = 10;
const SUBMIT_MS = 300;
const SUITE = { every: 20, tasks: 10, concurrency: 3 };
const MOST_SUBMISSIONS = 5000;
const SETTLE_MS = 120_000;

function seeded(seed: number): Random {
  let state = seed >>> 0;
  return (limit) => Math.floor(((state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32) * limit);
}

/** A pause that begins when the model reaches it. */
const pause = (ms: number) => ({ then: (resume: () => void) => setTimeout(resume, ms) }) as unknown as Promise<void>;

const tally = (keys: string[]) =>
  keys.reduce<Record<string, number>>((counts, key) => ({ ...counts, [key]: (counts[key] ?? 0) + 1 }), {});

/** Submits tasks and suites until `stop`. Every task has a model name of its own, so its requests can be counted. */
function startLoad(servers: Server[], model: ScriptedModel, random: Random) {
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

async function injectFaults(processes: Server[], cluster: Cluster | undefined, kills: number, random: Random) {
  const starting = new Map<Server, Promise<unknown>>();
  const problems: string[] = [];
  const done: string[] = [];

  async function restart(signal: NodeJS.Signals) {
    const victim = processes[random(processes.length)]!;
    await starting.get(victim);
    await sleep(300 + random(1500));
    if (!victim.isRunning) problems.push(`A ${victim.command} process died by itself:\n${victim.log.slice(-2000)}`);
    if (await victim.stop(signal)) problems.push(`A ${victim.command} process did not stop cleanly.`);
    starting.set(
      victim,
      victim.start().catch((error: Error) => problems.push(`A start failed: ${error.message}`)),
    );
    done.push(`${signal} ${victim.command}`);
  }

  for (let kill = 1; kill <= kills; kill++) {
    await restart('SIGKILL');
    if (kill % KILLS_PER_ROUND !== KILLS_PER_ROUND / 2) continue;
    console.log(`${kill} of ${kills} kills`);
    await restart('SIGTERM');
    if (!cluster) continue;
    // Nothing starts without its database.
    await Promise.all(starting.values());
    const how = done.filter((fault) => fault.startsWith('PostgreSQL')).length % 2 ? 'cleanly' : 'crash';
    await cluster.stop(how);
    await sleep(500 + random(5000));
    await cluster.start();
    done.push(`PostgreSQL ${how === 'crash' ? 'crash' : 'restart'}`);
  }
  await Promise.all(starting.values());
  return { faults: tally(done), problems };
}

async function listAll<Item>(server: Server, kind: 'tasks' | 'suites'): Promise<Item[]> {
  const items: Item[] = [];
  for (let query: string | null = ''; query !== null;) {
    const page = await server.api('GET', `/api/${kind}?limit=100${query}`);
    items.push(...page[kind]);
    query = page.next_cursor && `&cursor=${page.next_cursor}`;
  }
  return items;
}

async function settle(server: Server): Promise<void> {
  const isNone = (status: string) =>
    server.api('GET', `/api/tasks?limit=1&status=${status}`).then(
      (page: TaskPage) => !page.tasks.length,
      () => false,
    );
  // Twice in a row, since a task can move from one list to the other between two questions.
  for (let quiet = 0, end = Date.now() + SETTLE_MS; quiet < 2 && Date.now() < end; await sleep(1000))
    quiet = (await isNone('queued')) && (await isNone('running')) ? quiet + 1 : 0;
}

async function addsUp(server: Server, { id, status, total, finished, results }: Suite, tasks: Task[]) {
  const { cases }: CasePage = await server.api('GET', `/api/suites/${id}/cases`);
  const runs = tasks.filter(({ suite }) => suite?.id === id);
  const statusesOf = (name: string) => tally(runs.filter(({ model }) => model === name).map((run) => run.status));
  return (
    status === 'finished' &&
    [total, finished, runs.length].every((count) => count === SUITE.tasks) &&
    results.every(({ model, counts }) => isDeepStrictEqual(counts, statusesOf(model))) &&
    cases.every(({ model, verified }) => verified === (statusesOf(model).verified ?? 0))
  );
}

async function audit(server: Server, load: ReturnType<typeof startLoad>) {
  const tasks: Task[] = [];
  for (const { id } of await listAll<{ id: string }>(server, 'tasks'))
    tasks.push(await server.api('GET', `/api/tasks/${id}`));
  const suites = await listAll<Suite>(server, 'suites');
  const miscounted = [];
  for (const suite of suites) if (!(await addsUp(server, suite, tasks))) miscounted.push(suite.id);

  const stored = new Set([...tasks, ...suites].map(({ id }) => id));
  const endingOf = ({ status, execution }: Task) => execution.reason ?? status;
  // Only a run's first request holds no tool result.
  const runsOf = (requests: object[]) => requests.filter((body) => !JSON.stringify(body).includes('"role":"tool"'));
  const idsWhere = (test: (task: Task) => boolean) => tasks.filter(test).map(({ id }) => id);
  return {
    acknowledged: { tasks: load.tasks.length, suites: load.suites.length },
    stored: { tasks: tasks.length, suites: suites.length },
    endings: tally(tasks.map(endingOf)),
    wrong: {
      lost: [...load.tasks, ...load.suites].filter((id) => !stored.has(id)),
      'run twice': [...load.requests]
        .filter(([, requests]) => requests.length > 2 || runsOf(requests).length > 1)
        .map(([name]) => name),
      'left running or queued': idsWhere(({ status }) => !hasEnded(status)),
      'ended otherwise': idsWhere((task) => hasEnded(task.status) && !/^(verified|interrupted)$/.test(endingOf(task))),
      'suites miscounted': miscounted,
    },
  };
}

/** Prints what it found, and says whether all was well. */
export async function runFaults({ seed, kills, sqlite }: FaultOptions, cleanUps: (() => unknown)[]): Promise<boolean> {
  const cluster = sqlite ? undefined : await startCluster();
  const model = await startScriptedModel();
  const config = { providers: [{ id: 'scripted', type: 'openai-compatible', base_url: `${model.url}/v1` }] };
  const env: Record<string, string> = {};
  const commands = cluster ? (['serve', 'serve', 'worker', 'worker'] as const) : (['serve'] as const);
  const processes = commands.map((command) => new Server({ ...config, concurrency: cluster ? 2 : 8 }, env, command));
  const servers = processes.filter(({ command }) => command === 'serve');
  cleanUps.push(...processes.map((one) => () => one.dispose()), model.stop, () => cluster?.dispose());
  if (cluster)
    Object.assign(env, { PROOFRUN_DATABASE_URL: cluster.url, PROOFRUN_KEY_FILE: join(servers[0]!.dir, 'key.pem') });
  // The first makes the key that the others are given.
  await processes[0]!.start();
  await Promise.all(processes.slice(1).map((one) => one.start()));

  const load = startLoad(servers, model, seeded(seed + 1));
  const { faults, problems } = await injectFaults(processes, cluster, kills, seeded(seed)).finally(load.stop);
  await settle(servers[0]!);
  for (const { isRunning, command, log } of processes)
    if (!isRunning) problems.push(`A ${command} process died by itself:\n${log.slice(-2000)}`);
  const { wrong, ...counts } = await audit(servers[0]!, load);
  if (!counts.endings.verified) problems.push('No task was verified, so the run shows nothing.');

  console.log({ seed, database: cluster ? 'PostgreSQL' : 'SQLite', faults, ...counts });
  for (const [name, ids] of Object.entries(wrong)) console.log(`${name}: ${ids.length}`, ...ids.slice(0, 5));
  for (const problem of problems) console.log(problem);
  return !problems.length && Object.values(wrong).every((ids) => !ids.length);
}
