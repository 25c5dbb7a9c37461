import { ProtocolError } from '@modelcontextprotocol/client';
import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { fromJsonSchema, McpServer as SdkServer } from '@modelcontextprotocol/server';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { packagePath } from '../../installation';
import { serveMcp, v1Sessions, v1Sse, v1Stateless, v2 } from '../../testing/mcp-http';
import { currentServer } from '../../testing/mcp-server-v2.mjs';
import { unrulyServer } from '../../testing/mcp-server.mjs';
import { McpServer } from './server';
import { statusOf } from './servers';
import { listTools } from './tool-list';

function connect(config: object, credentials?) {
  const server = new McpServer('sys', { timeout_seconds: 50, ...config } as never, credentials);
  onTestFinished(() => server.stop());
  return {
    server,
    act: async (input = {}) => (await server.call('act', input, new AbortController().signal)).outcome,
    names: async () => (await server.tools()).map(({ name }) => name),
  };
}

async function start(handler, credentials?) {
  const gateway = await serveMcp(handler);
  return { gateway, ...connect({ url: gateway.url }, credentials) };
}

const refusing =
  (method: string, status: number, headers = {}) =>
  (_, response, message) =>
    message?.method === method && response.writeHead(status, headers).end('not now');
const reply = { content: [{ type: 'text', text: 'earlier' }] };
const KINDS = [
  ['1.x with sessions', v1Sessions],
  ['1.x without sessions', v1Stateless],
  ['1.x on the older SSE transport', v1Sse],
  ['2.x', v2],
] as const;

test.each([
  [['--modern-only'], '2026-07-28'],
  [[], 'earlier'],
])('a 2.x server on stdio with %j is called in revision %s', async (flags, revision) => {
  const args = [packagePath('lib/testing/mcp-server-v2.mjs'), '--stdio', ...flags];
  const { act, names } = connect({ command: process.execPath, args });
  expect([await names(), (await act()).output]).toEqual([['act'], revision]);
});

describe.each(KINDS)('a server of SDK %s', (kind, handler) => {
  test('lists its tools, and answers a call', async () => {
    const { act, names } = await start(handler());
    expect(await names()).toContain('act');
    expect((await act({ reply })).output).toBe(kind === '2.x' ? '2026-07-28' : 'earlier');
    expect([(await act({ code: -32602 })).ok, (await act({ code: -32603 })).ok]).toEqual([false, null]);
  });

  test.each([
    [401, { 'www-authenticate': 'Bearer error="invalid_token"' }, false],
    [403, { 'www-authenticate': 'Bearer error="insufficient_scope", scope="write"' }, false],
    [404, {}, false],
    [421, {}, false],
    [429, { 'retry-after': '0' }, false],
    [503, { 'retry-after': '0' }, null],
    [307, { location: '/mcp' }, null],
  ])('gets a call once that meets status %i', async (status, headers, ok) => {
    const { gateway, act } = await start(handler(), {
      authorization: async () => 'Bearer a',
      refused: async () => true,
    });
    gateway.intercept = refusing('tools/call', status, headers);
    expect(await act()).toMatchObject({
      ok,
      error: expect.stringContaining(status === 307 ? 'redirect' : `HTTP ${status}`),
    });
    expect(gateway.count('tools/call')).toBe(1);
  });

  test('gets every request with the token, which is renewed when it is refused', async () => {
    let token = 'Bearer the-first-of-the-tokens';
    let valid = token;
    const refused = vi.fn(async () => {
      token = valid;
      return true;
    });
    const { gateway, act, names, server } = await start(handler(), { authorization: async () => token, refused });
    gateway.intercept = ({ headers }, response) => headers.authorization !== valid && response.writeHead(401).end();
    await names();
    expect(refused).not.toHaveBeenCalled();
    valid = 'Bearer the-second-of-the-tokens';
    expect([(await act({ reply })).ok, gateway.count('tools/call'), server.needsSignIn]).toEqual([true, 1, false]);
    gateway.intercept = (_, response, message) =>
      message?.method === 'tools/call' && response.writeHead(400).end(valid);
    expect((await act()).error).toBe('HTTP 400 Bad Request: Bearer [hidden]');
  });

  test('that answers 401 needs a sign-in, until it is reset', async () => {
    const { gateway, server } = await start(handler());
    gateway.intercept = (_, response) => response.writeHead(401).end();
    await expect(server.tools()).rejects.toThrow(/HTTP 401 Unauthorized\. Sign in/);
    expect(await statusOf(server)).toMatchObject({ state: 'unavailable', needs_sign_in: true });
    gateway.intercept = () => false;
    server.reset();
    await server.tools();
    expect(server.needsSignIn).toBe(false);
  });
});

test('a server that lists its tools for anyone needs a sign-in once it refuses a call', async () => {
  const { gateway, server, act, names } = await start(v2());
  gateway.intercept = refusing('tools/call', 401);
  expect(await act()).toMatchObject({ ok: false, error: expect.stringContaining('Sign in') });
  await names();
  expect(server.needsSignIn).toBe(true);
});

test('a token that is renewed to no avail is tried only once more', async () => {
  const { gateway, names } = await start(v2(), { authorization: async () => 'Bearer a', refused: async () => true });
  gateway.intercept = (_, response) => response.writeHead(401).end();
  await expect(names()).rejects.toThrow('HTTP 401');
  expect(gateway.seen).toHaveLength(2);
});

test.each([404, 500, 503])('a server that answers all with %i is reported with it', async (status) => {
  const { names } = await start((_, response) => response.writeHead(status).end('closed'));
  await expect(names()).rejects.toThrow(new RegExp(`HTTP ${status} .*: closed`));
});

test.each([403, 500])('an older server that meets the question for 2026-07-28 with %i is reached', async (status) => {
  const { gateway, act } = await start(v1Sessions());
  gateway.intercept = refusing('server/discover', status);
  expect((await act({ reply })).ok).toBe(true);
});

test('a server that has stopped is not called', async () => {
  const { gateway, act, names } = await start(v2());
  await names();
  gateway.http.close().closeAllConnections();
  expect(await act()).toMatchObject({ ok: false, error: expect.stringMatching(/not sent.*ECONNREFUSED/) });
});

test('a server that moves to 2026-07-28 is followed there', async () => {
  const { gateway, act } = await start(v1Stateless());
  expect((await act({ reply })).output).toBe('earlier');
  gateway.handler = v2();
  expect((await act()).output).toBe('2026-07-28');
});

describe('a call under way', () => {
  async function startHeldCall() {
    const sessions = v1Sessions();
    const started = await start(sessions);
    await started.names();
    let release = () => {};
    started.gateway.handler = (...exchange) => {
      if (exchange[2]?.method !== 'tools/call') return sessions(...exchange);
      started.gateway.handler = sessions;
      release = () => void sessions(...exchange);
    };
    const held = started.act({ reply });
    await expect.poll(() => started.gateway.count('tools/call')).toBe(1);
    const finish = () => {
      release();
      return held;
    };
    return { ...started, finish };
  }

  test.each([
    [400, 2],
    [404, 2],
    [405, 1],
    [429, 1],
    [500, 1],
  ])('outlives a ping refused with %i, after which there are %i sessions', async (status, sessions) => {
    const { gateway, act, finish } = await startHeldCall();
    gateway.intercept = refusing('ping', status);
    expect([(await act({ reply })).ok, (await finish()).ok]).toEqual([true, true]);
    expect([gateway.count('initialize'), gateway.count('tools/call')]).toEqual([sessions, 2]);
  });

  test('outlives a reset, and its session is ended after it', async () => {
    const { gateway, server, names, finish } = await startHeldCall();
    server.reset();
    await names();
    expect([gateway.count('initialize'), gateway.count('DELETE'), (await finish()).ok]).toEqual([2, 0, true]);
    await expect.poll(() => gateway.count('DELETE')).toBe(1);
  });
});

describe('a call is not sent again', () => {
  test.each([{ again: true }, { code: -32020 }, { code: -32022 }])('when a 2.x server answers %j', async (input) => {
    const { gateway, act, names } = await start(v2());
    await names();
    const error = expect.stringContaining(input.again ? 'sent again with more input' : 'not today');
    expect([await act(input), gateway.count('tools/call')]).toMatchObject([{ ok: null, error }, 1]);
  });

  test('when its stream is resumed', async () => {
    const { gateway, act } = await start(v1Sessions());
    let id;
    gateway.intercept = ({ headers }, response, message) => {
      const events = (text: string) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(text);
      if (headers['last-event-id']) return events(`data: ${JSON.stringify({ jsonrpc: '2.0', id, result: reply })}\n\n`);
      if (message?.method !== 'tools/call') return false;
      id = message.id;
      return events('id: 1\nretry: 1\ndata:\n\n');
    };
    expect([(await act()).output, gateway.count('tools/call')]).toEqual(['earlier', 1]);
  });

  test.each(KINDS.slice(0, 3))('when a server of SDK %s loses the connection', async (_, handler) => {
    const { gateway, act } = await start(handler());
    const hanging = act({ hang: true });
    await expect.poll(() => gateway.count('tools/call')).toBe(1);
    gateway.http.closeAllConnections();
    expect(await hanging).toMatchObject({ ok: null, error: expect.not.stringContaining('did not answer within') });
    expect([(await act({ reply })).ok, gateway.count('tools/call')]).toEqual([true, 2]);
  });
});

test('in 2026-07-28 a huge image costs the text beside it nothing', async () => {
  const { act } = await start(v2());
  expect(await act({ image: 2 ** 21 })).toMatchObject({ ok: true, output: '2026-07-28' });
});

test('arguments that the schema marks are repeated as headers', async () => {
  function makeServer() {
    const server = new SdkServer({ name: 'routed', version: '1' });
    const properties = {
      region: { type: 'string', 'x-mcp-header': 'Region' },
      more: { type: 'object', properties: { shard: { type: 'integer', 'x-mcp-header': 'Shard' } } },
    };
    server.registerTool('act', { inputSchema: fromJsonSchema({ type: 'object', properties }) }, () => reply);
    return server;
  }
  const { act, names } = await start(v2(makeServer));
  await names();
  for (const region of ['eu', 'Zürich', ' a\r\nb: c', '', '=?base64?YQ==?='])
    expect(await act({ region, more: { shard: 7 } })).toMatchObject({ ok: true });
});

describe('a list of tools', () => {
  test('of 2026-07-28 holds for as long as the server says', async () => {
    const listed = { names: ['old'], ttlMs: 3_600_000 };
    const { names } = await start(v2(() => currentServer(listed)));
    await names();
    listed.names = ['new'];
    expect(await names()).toEqual(['old']);
    const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + listed.ttlMs);
    onTestFinished(() => clock.mockRestore());
    expect(await names()).toEqual(['new']);
  });

  test('of an older server without sessions is read each time, and a refusal stops no call', async () => {
    let name = 'old';
    function makeServer() {
      const server = unrulyServer();
      server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [{ name, inputSchema: { type: 'object' } }] }));
      return server;
    }
    const { gateway, names, act } = await start(v1Stateless(makeServer));
    await names();
    name = 'new';
    expect(await names()).toEqual(['new']);
    gateway.intercept = refusing('tools/list', 429);
    await expect(names()).rejects.toThrow('HTTP 429');
    expect((await act({ reply })).ok).toBe(true);
  });

  const page = (name: string | null, nextCursor?: string) => ({ tools: name ? [{ name }] : [], nextCursor });
  test.each([
    ['goes on', [page('a', ''), page('b')], ['a', 'b']],
    ['goes on each time', [page('a', ''), page('b', ''), page('c')], ['a', 'b', 'c']],
    ['starts over', [page('a', '1'), page('b', ''), page('a', '1')], ['a', 'b']],
    ['stays empty', [page(null, ''), page(null, '')], []],
    ['is refused', [page('a', '')], ['a']],
  ])('that %s after an empty cursor is whole', async (_, pages, names) => {
    const rest = [...pages];
    const refusal = new ProtocolError(-32602, 'Invalid cursor');
    const { tools } = await listTools(async () => (rest.shift() as never) ?? Promise.reject(refusal));
    expect([tools.map(({ name }) => name), rest]).toEqual([names, []]);
  });
});
