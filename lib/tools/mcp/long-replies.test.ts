import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../contract/limits';
import { packagePath } from '../../installation';
import { startProduct } from '../../testing/product';
import { call, say } from '../../testing/scripted-model';
import { MessageBuffer } from './message-buffer';
import { readResult } from './result';

const MIB = 2 ** 20;
const stdio = { command: process.execPath, args: [packagePath('lib/testing/mcp-server.mjs'), '--stdio'] };

async function productWith(server: object) {
  const product = await startProduct({ config: { mcpServers: { sys: server } } });
  const act = async (input: object) =>
    (await product.run([call('sys__act', input), say('Done.')], { tools: ['sys__*'] })).task.evidence[0];
  return { act, log: join(product.folder, 'log') };
}

function buffered(text: string, pieceLength = 65_537): string {
  const buffer = new MessageBuffer();
  for (let at = 0; at < text.length; at += pieceLength) buffer.add(text.slice(at, at + pieceLength));
  return buffer.text();
}

test('wherever the room runs out, what is kept is JSON with the id and the error flag', () => {
  const filler = Array(8).fill('x'.repeat(MIB - 20));
  const rest = fc.array(fc.jsonValue({ stringUnit: 'binary-ascii', maxDepth: 3 }), { minLength: 30, maxLength: 60 });
  const property = fc.property(rest, (values) => {
    const result = { content: [filler, values, '\0"\\'.repeat(2000)], more: values.slice(0, 3), isError: true };
    const kept = JSON.parse(buffered(JSON.stringify({ result, id: 7 })));
    expect([kept.id, kept.result.isError, kept.result._meta]).toEqual([7, true, { 'proofrun/cut': true }]);
  });
  fc.assert(property, { seed: 1, numRuns: 5 });
});

test('a huge image costs the text beside it nothing, and an escape counts as one character', () => {
  const read = (...content: object[]) => readResult(JSON.parse(buffered(JSON.stringify({ content })))).outcome;
  expect(read({ type: 'image', data: 'A'.repeat(12 * MIB) }, { type: 'text', text: 'Paid' })).toEqual({
    ok: true,
    output: 'Paid',
    error: null,
  });
  expect(read({ type: 'text', text: '\x01'.repeat(MIB) }).truncated).toBeUndefined();
  expect(read({ type: 'text', text: '\x01'.repeat(MIB + 9) }).truncated).toBe(true);
});

test('a message that is no JSON is bounded too', () => {
  expect(buffered('['.repeat(20 * MIB)).length).toBeLessThan(9 * MIB);
  expect(buffered('x'.repeat(20 * MIB)).length).toBeLessThan(9 * MIB);
});

test('long results over stdio are cut, and the call beside them is answered by the same process', async () => {
  const { act } = await productWith(stdio);
  const before = await act({});
  const [beside, text, rows] = await Promise.all([act({ after: 1500 }), act({ bytes: 11 * MIB }), act({ rows: MIB })]);
  expect(beside).toMatchObject({ ok: true, output: before.output });
  expect([text.ok, text.truncated, text.output === 'é'.repeat(MIB / 2)]).toEqual([true, true, true]);
  expect([rows.ok, rows.truncated, String(rows.output).slice(0, 21)]).toEqual([true, true, '{"rows":[{"id":"row"}']);
});

test('a deeply nested reply over stdio still answers its call', async () => {
  const { act } = await productWith(stdio);
  expect(await act({ depth: 100 })).toMatchObject({ ok: true, output: 'deep' });
});

test('an endless reply over stdio is given up, and a call made meanwhile goes to a new process', async () => {
  const { act, log } = await productWith(stdio);
  const endless = act({ flood: true, log });
  await vi.waitFor(() => expect(readFileSync(log, 'utf8')).toContain('flooding'), 20_000);
  expect(await act({})).toMatchObject({ ok: true });
  expect(await endless).toMatchObject({ ok: null, error: expect.stringContaining('went on past 256 MiB') });
});

function* replyTo({ id, method, params }, isEvents: boolean) {
  const { mebibytes = 0 } = params?.arguments ?? {};
  const fields = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: {}, serverInfo: { name: 'a', version: '1' } },
    'tools/list': { tools: [{ name: 'act' }] },
  };
  if (isEvents) yield ': hello\r\nevent: message\r\nda';
  yield `${isEvents ? 'ta: ' : ''}{"result":${JSON.stringify({ ...fields[method], content: [] }).slice(0, -2)}`;
  yield `${isEvents ? '\r\ndata: ' : '\n'}{"type":"text","text":"`;
  for (let sent = 0; sent < mebibytes; sent++) yield 'x'.repeat(MIB);
  yield `"}]},"jsonrpc":"2.0","id":${id}}\r\n\r\n`;
}

test.each(['application/json', 'text/event-stream'])('a reply over HTTP as %s is cut, or given up', async (type) => {
  const server = createServer(async (request, response) => {
    const message = request.method === 'POST' ? await json(request) : null;
    if (message?.['id'] === undefined) return response.writeHead(message ? 202 : 405).end();
    const reply = Readable.from(replyTo(message as never, type === 'text/event-stream'));
    await pipeline(reply, response.writeHead(200, { 'content-type': type })).catch(() => {});
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { act } = await productWith({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` });

  const [long, endless] = await Promise.all([act({ mebibytes: 11 }), act({ mebibytes: 1e9 })]);
  expect([long.ok, long.truncated, String(long.output).length]).toEqual([true, true, LIMITS.outputBytes]);
  expect(endless).toMatchObject({ ok: null, error: expect.stringContaining('went on past 256 MiB') });
});
