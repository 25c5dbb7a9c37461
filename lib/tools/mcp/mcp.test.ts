import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { aliasOf } from '../../drivers/alias';
import { packagePath } from '../../installation';
import { unrulyServer } from '../../testing/mcp-server.mjs';
import { startProduct } from '../../testing/product';
import { call, say } from '../../testing/scripted-model';
import { readResult } from './result';

const node = (...args: string[]) => ({ command: process.execPath, args });
const unruly = {
  ...node(packagePath('lib/testing/mcp-server.mjs'), '--stdio'),
  env: { SECRET: 'a-secret-of-its-own' },
};
const start = (servers = {}) => startProduct({ config: { mcpServers: { sys: unruly, ...servers } } });
const act = (input = {}) => call('sys__act', input);
const replying = (...content: object[]) => ({ reply: { content } });
const text = (value: string) => ({ type: 'text', text: value });
const done = say('Done.');
const tools = ['sys__*'];
const never = { kind: 'tool_calls_at_most', value: 'sys__act', max: 0 } as const;
const reasons = (task) => task.verifications.at(-1).criteria.map(({ reason }) => reason);
const lines = (file: string) => (existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : []);

test('each kind of reply is recorded as what it is', async () => {
  const cases = [
    [replying(text('{"id": 9007199254740993}')), { ok: true, output: { id: '9007199254740993' } }],
    [replying(text('a'), { type: 'image', mimeType: 'image/png', data: 'U0VDUkVU' }), { ok: true, output: 'a' }],
    [
      { reply: { content: [text('Paid 5')], structuredContent: { paid: true } } },
      { output: { paid: true }, text: 'Paid 5' },
    ],
    [{ reply: { content: [text('denied')], isError: true } }, { ok: false, error: 'denied' }],
    ...[-32700, -32600, -32601, -32602].map((code) => [{ code }, { ok: false }]),
    ...[-32603, -32000, -32001, -32002, -32042, 1, 404].map((code) => [
      { code },
      { ok: null, error: expect.stringMatching(/not today\. It is not known/) },
    ]),
    [{ bytes: 2 ** 21 }, { ok: true, truncated: true, output: 'é'.repeat(2 ** 19) }],
  ];
  const calls = cases.map(([input]) => ({ name: 'sys__act', input }));
  const { task, requests } = await (await start()).run([{ calls }, done], { tools });
  expect(task.evidence).toMatchObject(cases.map(([, evidence]) => evidence));
  const told = JSON.stringify((requests[1].messages as { role: string }[]).filter(({ role }) => role === 'tool'));
  expect(told).not.toContain('U0VDUkVU');
  expect(told).toContain('[Cut:');
});

test.each([
  ['an error with no text', { content: [], isError: true }, { ok: false }],
  ['null as text', { content: [text('null')] }, { output: null }],
  ['an embedded resource', { content: [{ type: 'resource', resource: { text: 'Paid' } }] }, { output: 'Paid' }],
  ['JSON that says more', { content: [text('{"a":2}')], structuredContent: { a: 1 } }, { text: '{"a":2}' }],
  [
    'a long id, which the client rounds in the structure',
    {
      content: [text('[{"id":1234567890123456789}]')],
      structuredContent: JSON.parse('{"result":[{"id":1234567890123456789}]}'),
    },
    { output: { result: [{ id: '1234567890123456789' }] } },
  ],
  [
    'such an id alone',
    { content: [text('1234567890123456789')], structuredContent: JSON.parse('{"result":1234567890123456789}') },
    { output: { result: '1234567890123456789' } },
  ],
  ['a number that cannot be stored', { content: [], structuredContent: { v: Infinity } }, { output: { v: null } }],
  [
    'a long text beside its structure',
    { content: [text('x'.repeat(2 ** 21))], structuredContent: {} },
    { truncated: true },
  ],
  [
    'a structure nested too deeply',
    { content: [text('Paid')], structuredContent: JSON.parse('['.repeat(70) + ']'.repeat(70)) },
    { output: 'Paid' },
  ],
])('a reply of %s', (_, reply, outcome) => expect(readResult(reply).outcome).toMatchObject(outcome));

test('a server is shared, gets only its own environment, and stops with the product', async () => {
  vi.stubEnv('OUR_KEY', 'ours');
  onTestFinished(() => void vi.unstubAllEnvs());
  const product = await start();
  const runs = await Promise.all([1, 2].map(() => product.run([act(), done], { tools })));
  const [first, second] = runs.map(
    ({ task }) => task.evidence[0].output as { pid: number; env: Record<string, string> },
  );
  expect([first.pid, first.env.SECRET, first.env.OUR_KEY]).toEqual([second.pid, unruly.env.SECRET, undefined]);
  await product.stop();
  expect(() => process.kill(first.pid, 0)).toThrow('ESRCH');
});

test('a call that the server dies in is sent once, stays unknown, and the next starts it again', async () => {
  const product = await start();
  const log = join(product.folder, 'log');
  const criteria = [
    { kind: 'tool_succeeded' as const, value: 'sys__look' },
    { kind: 'tool_calls_at_most' as const, value: 'sys__act', max: 0 },
  ];
  const { task } = await product.run([act({ log, die: true }), call('sys__look', {}), done], {
    tools,
    requirements: { criteria },
  });
  expect([task.evidence.map(({ ok }) => ok), lines(log), reasons(task)]).toEqual([
    [null, true],
    ['act'],
    ['matched', 'too_many_calls'],
  ]);
  expect(task.evidence[0].error).toMatch(/out of paper, with \[hidden\]/);
});

test('a key that an error quotes is hidden, wherever the entry puts it', async () => {
  const KEY = 'a-key-from-the-environment';
  const loud = node('-e', 'console.error("bad key", process.argv[1])', '${KEY}');
  const product = await startProduct({ config: { mcpServers: { sys: unruly, loud } }, env: { KEY } });
  const reply = { isError: true, content: [text(`bad key ${unruly.env.SECRET}`)] };
  const { task } = await product.run([act({ reply }), done], { tools });
  expect(task.evidence[0].error).toBe('bad key [hidden]');
  expect((await product.run([], { tools: ['loud__*'] })).task.execution.detail).toMatch(/bad key \[hidden\]$/);
});

test('a call is on disk before it is sent, and a cancel leaves it unknown', async () => {
  const product = await start();
  const log = join(product.folder, 'log');
  const { id } = await product.begin([act({ log, hang: true })], { tools });
  await expect.poll(() => lines(log)).toEqual(['act']);
  expect((await product.tasks.get(id)).evidence).toMatchObject([{ tool: 'sys__act', ok: null }]);
  expect(await product.tasks.cancel(id)).toMatchObject({ status: 'cancelled', evidence: [{ ok: null }] });
});

test('a recovery repeats reads and failed calls, but no effect', async () => {
  const product = await start();
  const log = join(product.folder, 'log');
  const calls = (input: object) => ({
    calls: [
      { name: 'sys__act', input },
      { name: 'sys__look', input },
      { name: 'sys__notes_add', input: { log, code: -32602 } },
    ],
  });
  const criteria = [
    { kind: 'answer_contains' as const, value: 'closed' },
    { kind: 'tool_calls_at_most' as const, value: 'sys__act', max: 1, count_failed: true },
  ];
  const { task } = await product.run([calls({ log, a: 1 }), done, calls({ a: 1, log }), say('closed')], {
    tools,
    requirements: { criteria, max_recoveries: 1 },
  });
  expect([task.status, task.evidence[3].repeats]).toEqual(['verified', 'e1']);
  expect(lines(log)).toEqual(['act', 'look', 'notes_add', 'look', 'notes_add']);
});

test('an error that may follow an effect counts as a call, which a recovery does not send again', async () => {
  const product = await start();
  const log = join(product.folder, 'log');
  const refund = act({ log, code: -32603 });
  const { task } = await product.run([refund, done, refund, done], {
    tools,
    requirements: { criteria: [never, { kind: 'answer_contains', value: 'closed' }], max_recoveries: 1 },
  });
  expect(task.verifications[0].criteria[0].reason).toBe('too_many_calls');
  expect(task.evidence).toMatchObject([{ ok: null }, { repeats: 'e1' }]);
  expect(lines(log)).toEqual(['act']);
});

test('a name that providers refuse is an alias for the model only', async () => {
  const { task, requests } = await (
    await start()
  ).run([call(aliasOf('sys__notes.add'), {}), done], {
    requirements: { workflow: 'automation', criteria: [{ kind: 'tool_succeeded', value: 'sys__notes.add' }] },
  });
  expect([task.status, task.evidence[0].tool]).toEqual(['verified', 'sys__notes.add']);
  expect(requests[0].tools).toMatchObject([
    {},
    { function: { name: expect.stringMatching(/^sys__notes_add_\w{8}$/), parameters: { properties: {} } } },
  ]);
});

test.each([
  [{ tools: ['sys__lok'] }, 'tools[0]', 'Did you mean “sys__look”'],
  [{ setup: [{ tool: 'sis__act' }] }, 'setup[0].tool', 'Did you mean “sys”'],
  [
    { requirements: { criteria: [{ kind: 'tool_calls_at_most', value: 'sys__*', max: 0 }] } },
    'requirements.criteria[0].value',
    'no tool',
  ],
  [{ tools, requirements: { privacy: 'local_only' } }, 'tools[0]', 'is remote'],
])('%j is refused', async (request, path, message) => {
  await expect((await start()).submit(request as object)).rejects.toMatchObject({
    issues: [{ path, message: expect.stringContaining(message) }],
  });
});

test.each([
  [{ command: 'no-such-program' }, 'ENOENT'],
  [node('-e', 'console.error("no licence")'), 'no licence'],
  [{ ...node('-e', 'process.stdin.resume()'), timeout_seconds: 0.3 }, 'timed out'],
])(
  'a server that cannot be used ends only its own task, even one that only counts its calls',
  async (broken, cause) => {
    const product = await start({ broken });
    const { task } = await product.run([], {
      requirements: { criteria: [{ kind: 'tool_calls_at_most', value: 'broken__act', max: 0 }] },
    });
    expect(task.execution).toMatchObject({ reason: 'tool_unavailable', detail: expect.stringContaining(cause) });
    expect((await product.run([act(), done], { tools })).task.evidence[0].ok).toBe(true);
  },
);

test('a list that is both the text and, wrapped, the structured content is kept and told once', async () => {
  const reply = { content: [text('[ "Ada" ]')], structuredContent: { entities: ['Ada'] } };
  const { task, requests } = await (await start()).run([act({ reply }), done], { tools });
  expect([task.evidence[0].output, task.evidence[0].text]).toEqual([{ entities: ['Ada'] }, undefined]);
  expect((requests[1].messages as object[]).at(-1)).toMatchObject({ content: '[ "Ada" ]' });
});

describe('over HTTP', () => {
  async function startOverHttp({ forgotten = 404, makeServer = unrulyServer } = {}) {
    const sessions = new Map<string, StreamableHTTPServerTransport>();
    const http = createServer(async (request, response) => {
      const id = request.headers['mcp-session-id'] as string | undefined;
      if (request.headers.authorization !== 'Bearer abc' || (id && !sessions.has(id)))
        return response.writeHead(forgotten).end();
      const transport =
        sessions.get(id ?? '') ??
        new StreamableHTTPServerTransport({
          sessionIdGenerator: randomUUID,
          onsessioninitialized: (made) => void sessions.set(made, transport),
          onsessionclosed: (closed) => void sessions.delete(closed),
        });
      if (!id) await makeServer().connect(transport);
      await transport.handleRequest(request, response);
    });
    await once(http.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => http.close().closeAllConnections());
    const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
    const product = await start({ sys: { url, headers: { authorization: 'Bearer abc' }, timeout_seconds: 600 } });
    return { product, http, sessions };
  }

  test.each([404, 400])(
    'headers are sent, and a server that forgot the session (%i) is met again',
    async (forgotten) => {
      const { product, sessions } = await startOverHttp({ forgotten });
      for (const round of [1, 2]) {
        const { task } = await product.run([act(replying(text(String(round)))), done], { tools });
        expect(task.evidence[0].output).toBe(round);
        sessions.clear();
      }
    },
  );

  test.each(['dies', 'restarts'])('a call in which the server %s is unknown at once, and sent once', async (fate) => {
    const { product, http, sessions } = await startOverHttp({ forgotten: 400 });
    const log = join(product.folder, 'log');
    const { id } = await product.begin([act({ log, hang: true }), done], { tools });
    await expect.poll(() => lines(log)).toEqual(['act']);
    sessions.clear();
    if (fate === 'dies') http.close();
    http.closeAllConnections();
    expect((await product.tasks.ended(id)).evidence).toMatchObject([{ ok: null }]);
    expect(lines(log)).toEqual(['act']);
  });

  /** A gateway that answers a call as its arguments say, and all else as a server with one tool. */
  async function startBehindGateway() {
    const results = {
      initialize: {
        protocolVersion: '2025-06-18',
        capabilities: { tools: {} },
        serverInfo: { name: 'g', version: '1' },
      },
      'tools/list': { tools: [{ name: 'act', inputSchema: { type: 'object' } }] },
      ping: {},
    };
    const http = createServer(async (request, response) => {
      if (request.method !== 'POST') return response.writeHead(405).end();
      const { id, method, params } = JSON.parse(Buffer.concat(await request.toArray()).toString());
      if (id === undefined) return response.writeHead(202).end();
      const { status = 200, type = 'application/json', body, code, cut } = params?.arguments ?? {};
      const reply = code ? { error: { code, message: 'no' } } : { result: results[method] };
      response.writeHead(status, { 'content-type': type });
      if (cut) return response.write('{"jsonrpc"', () => response.destroy());
      response.end(body ?? JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
    });
    await once(http.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => http.close().closeAllConnections());
    return start({ sys: { url: `http://127.0.0.1:${(http.address() as AddressInfo).port}` } });
  }

  test('only a reply that rejects the request shows that the call did not run', async () => {
    const statuses = (...all: number[]) => all.map((status) => ({ status, body: 'no' }));
    const refused = [
      ...statuses(400, 401, 403, 404, 413, 429),
      { status: 400, code: -32602 },
      { status: 400, body: '{"jsonrpc":"2.0","id":null,"error":{"code":-32000,"message":"No session"}}' },
    ];
    const unknown = [
      ...statuses(408, 409, 424, 460, 499, 500, 502, 503, 504, 524),
      { status: 400, code: -32603 },
      { body: 'no JSON' },
      { body: '{"no":"JSON-RPC"}' },
      { type: 'text/html', body: '<p>Done' },
      { cut: true },
    ];
    const product = await startBehindGateway();
    const seen = async (input: object) => {
      const { task } = await product.run([act(input), done], { tools, requirements: { criteria: [never] } });
      return [input, task.evidence[0].ok, task.status];
    };
    for (const input of refused) expect(await seen(input)).toEqual([input, false, 'verified']);
    for (const input of unknown) expect(await seen(input)).toEqual([input, null, 'verification_failed']);
  });

  test('the session ends with the product', async () => {
    const { product, sessions } = await startOverHttp();
    await product.run([act(replying()), done], { tools });
    expect(sessions.size).toBe(1);
    await product.stop();
    expect(sessions.size).toBe(0);
  });

  test('a tool that no plain call can run is not offered', async () => {
    const listed = ['required', 'optional'].map((taskSupport) => ({
      name: taskSupport,
      inputSchema: { type: 'object' },
      execution: { taskSupport },
    }));
    function makeServer() {
      const server = unrulyServer();
      server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listed }));
      return server;
    }
    const { requests } = await (await startOverHttp({ makeServer })).product.run([done], { tools });
    expect(JSON.stringify(requests[0].tools).match(/sys__\w+/g)).toEqual(['sys__optional']);
  });
});

describe('the ticket example', () => {
  const example = (name: string) => JSON.parse(readFileSync(packagePath(`examples/tickets/${name}.json`), 'utf8'));
  const ticket = (tool: string, id: number) => call(`tickets__${tool}_ticket`, { id });
  const opened = () => startProduct({ config: { mcpServers: example('proofrun.config').mcpServers } });

  test.each([
    ['passes', [ticket('close', 7)], ['matched', 'matched', 'matched']],
    ['fails', [ticket('close', 8)], ['matched', 'matched', 'state_differs']],
    ['passes', [], ['not_called', 'matched', 'state_differs']],
    ['passes', [ticket('close', 9), ticket('delete', 7)], ['call_failed', 'too_many_calls', 'probe_failed']],
  ])('%s with %j', async (name, turns, expected) => {
    const { task, requests } = await (await opened()).run([...turns, done], example(name));
    expect(reasons(task)).toEqual(expected);
    expect(task.evidence.map(({ origin }) => origin)).toEqual([
      'setup',
      'probe',
      ...turns.map(() => 'executor'),
      'probe',
    ]);
    expect(JSON.stringify(requests[0].messages)).not.toMatch(/closed|printer/);
  });

  test('a recovery is judged by a probe of its own', async () => {
    const { setup, requirements } = example('passes');
    const { task } = await (
      await opened()
    ).run([done, ticket('close', 7), done], {
      setup,
      requirements: { ...requirements, max_recoveries: 1 },
    });
    expect(task.verifications.map(({ outcome }) => outcome)).toEqual(['verification_failed', 'verified']);
  });

  test('setup proves nothing of the model, and a failed one ends the task', async () => {
    const product = await opened();
    const { setup, requirements } = example('passes');
    const [closes, , state] = requirements.criteria;
    const closing = { tool: 'tickets__close_ticket', arguments: { id: 7 } };
    const { task } = await product.run([done], {
      setup: [...setup, closing],
      requirements: { criteria: [closes, state, { ...state, changed: false }] },
    });
    expect(reasons(task)).toEqual(['not_called', 'already_true', 'matched']);
    expect(task.verifications[0].criteria[2].cautions).toMatchObject([{ code: 'no_action' }]);
    expect((await product.run([], { setup: [{ ...closing, arguments: { id: 1 } }] })).task.execution.reason).toBe(
      'setup_failed',
    );
  });
});
