// An OpenAI-compatible server on loopback. The model is the only thing that tests script.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface Turn {
  /** The text in its chunks. A promise among them holds the stream until it resolves. */
  text?: (string | Promise<unknown>)[];
  reasoning?: string;
  calls?: { name: string; input: unknown; id?: string; signature?: string }[];
  finish?: string;
  usage?: [input: number, output: number] | null;
  /** Answers the request itself, in place of all the above. */
  raw?: (response: ServerResponse) => unknown;
}

export const say = (...text: (string | Promise<unknown>)[]): Turn => ({ text });
export const call = (name: string, input: unknown): Turn => ({ calls: [{ name, input }] });
export const calculate = (expression: string) => call('calculator', { expression });
export const read = (path: string, more = {}) => call('read_source', { path, ...more });
export const hang: Turn = { raw: () => {} };
export const refuse = (status: number, message: string, headers = {}): Turn => ({
  raw: (response) => response.writeHead(status, headers).end(JSON.stringify({ error: { message } })),
});

/** A pause in a turn that the test ends, so that no test waits on a clock. */
export function gate() {
  let open!: () => void;
  return Object.assign(new Promise<void>((resolve) => (open = resolve)), { open });
}

export async function play(turn: Turn, response: ServerResponse) {
  const send = (payload: object) => response.write(`data: ${JSON.stringify(payload)}\n\n`);
  const delta = (delta: object, finish_reason: string | null = null) => send({ choices: [{ delta, finish_reason }] });
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  if (turn.reasoning) delta({ reasoning_content: turn.reasoning });
  for (const content of turn.text ?? []) {
    if (typeof content === 'string') delta({ content });
    else await content;
  }
  turn.calls?.forEach(({ name, input, id, signature }, index) => {
    const written = typeof input === 'string' ? input : JSON.stringify(input);
    const extra_content = signature && { google: { thought_signature: signature } };
    delta({
      tool_calls: [{ index, id: id ?? `call_${index}`, function: { name, arguments: written }, extra_content }],
    });
  });
  delta({}, turn.finish ?? (turn.calls ? 'tool_calls' : 'stop'));
  const [prompt_tokens, completion_tokens] = turn.usage ?? [100, 10];
  if (turn.usage !== null) send({ choices: [], usage: { prompt_tokens, completion_tokens } });
  response.end('data: [DONE]\n\n');
}

export async function startScriptedModel() {
  const scripts = new Map<string, { turns: Turn[]; requests: Record<string, unknown>[] }>();
  const server = createServer(async (request, response) => {
    if (request.method === 'GET') {
      const isList = request.url === '/v1/models';
      return response
        .writeHead(isList ? 200 : 404)
        .end(JSON.stringify({ data: [...scripts.keys()].map((id) => ({ id })) }));
    }
    const body = (await json(request)) as Record<string, unknown>;
    const script = scripts.get(String(body.model));
    const turn = script?.turns[script.requests.push(body) - 1] ?? refuse(404, 'no such model, or no more turns');
    await (turn.raw ? turn.raw(response) : play(turn, response));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  let count = 0;

  return {
    port,
    url: `http://127.0.0.1:${port}`,
    /** Gives the model's name, and the request bodies that it gets. */
    script(turns: Turn[], name = `model-${++count}`) {
      scripts.set(name, { turns, requests: [] });
      return { model: `scripted/${name}`, requests: scripts.get(name)!.requests };
    },
    /** Throws if a script ran out or was not used up, and forgets the scripts. */
    checkScripts() {
      const wrong = [...scripts].filter(([, { turns, requests }]) => turns.length !== requests.length);
      scripts.clear();
      const told = wrong.map(
        ([name, { turns, requests }]) => `${name} has ${turns.length} turns and got ${requests.length} requests`,
      );
      if (told.length) throw new Error(told.join('; '));
    },
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export type ScriptedModel = Awaited<ReturnType<typeof startScriptedModel>>;
