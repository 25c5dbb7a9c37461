// The scripted model: it calls a tool, then answers. Its name picks its pace.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { SUMMARY } from './claims-case';
import { forkSelf } from './tools';

interface Script {
  turnMs?: number;
  chunkMs?: number;
  callTurns?: number;
  callsPerTurn?: number;
  call?: { name: string; arguments: string };
  chunks: string[];
}

const ANSWER = ['The result ', 'is ', '576.'];
const CALCULATION = { name: 'calculator', arguments: '{"expression":"(128+64)*3"}' };
const MEBIBYTE = { name: 'sys__act', arguments: JSON.stringify({ bytes: 2 ** 20 }) };
const QUERY = {
  name: 'query_table',
  arguments: JSON.stringify({
    path: 'orders.csv',
    sql: 'select Region, count(*), sum(Amount) from data group by 1 order by 1',
  }),
};
const READ = { name: 'read_source', arguments: JSON.stringify({ path: 'minutes.txt', limit: 150_000 }) };
export const STUCK_CALLS = 24;
const SCRIPTS = {
  summariser: { call: READ, chunks: [SUMMARY] },
  quick: { chunks: ANSWER },
  slow: { turnMs: 200, chunks: ANSWER },
  talkative: {
    turnMs: 2000,
    chunkMs: 20,
    chunks: [...Array.from({ length: 100 }, (_, index) => `word${index} `), ...ANSWER],
  },
  large: {
    turnMs: 300,
    chunkMs: 2,
    callTurns: 10,
    callsPerTurn: 50,
    chunks: [...Array<string>(1900).fill(`${'Some **more** words. '.repeat(5)}\n\n`), ...ANSWER],
  },
  analyst: { call: QUERY, chunks: ANSWER },
  greedy: { call: MEBIBYTE, callsPerTurn: 64, chunks: ANSWER },
  stuck: { call: MEBIBYTE, callsPerTurn: STUCK_CALLS, chunkMs: 600_000, chunks: ANSWER },
} satisfies Record<string, Script>;

export async function serveModel(): Promise<void> {
  const server = createServer(async (request, response) => {
    const { model, messages } = (await json(request)) as { model: keyof typeof SCRIPTS; messages: { role: string }[] };
    const { turnMs, chunkMs, callTurns = 1, callsPerTurn = 1, call = CALCULATION, chunks }: Script = SCRIPTS[model];
    const turn = messages.filter(({ role }) => role === 'assistant').length;
    const send = (delta: object, finish_reason: string | null = null) =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    if (turnMs) await sleep(turnMs);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (let index = 0; turn < callTurns && index < callsPerTurn; index++) {
      send({
        tool_calls: [
          {
            index,
            id: `call_${turn}_${index}`,
            type: 'function',
            function: call,
          },
        ],
      });
    }
    for (const content of turn < callTurns ? [] : chunks) {
      send({ content });
      if (chunkMs) await sleep(chunkMs);
    }
    send({}, turn < callTurns ? 'tool_calls' : 'stop');
    response.end('data: {"choices":[],"usage":{"prompt_tokens":100,"completion_tokens":10}}\n\ndata: [DONE]\n\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  process.on('disconnect', () => process.exit()).send!((server.address() as AddressInfo).port);
}

export async function startModel() {
  const child = forkSelf('--model');
  const [port] = await once(child, 'message');
  return { url: `http://127.0.0.1:${port}/v1`, stop: () => child.kill() };
}
