import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createParser } from 'eventsource-parser';
import { packagePath } from '../../lib/installation';
import { COMMAND, Server } from '../../lib/testing/server';
import { STUCK_CALLS } from './model';
import { configFor, longestWaitDuring, mebibytesOf, ms, report, withServer } from './tools';

const STREAMS = 10;
const SETTLE_MS = 6000;
/** What a replay leaves behind is garbage, and would hide what the streams hold. */
const COLLECTING = { NODE_OPTIONS: '--expose-gc --import=data:text/javascript,setInterval(gc,2000).unref()' };
const sys = { command: process.execPath, args: [packagePath('lib/testing/mcp-server.mjs'), '--stdio'] };
const TASK = { message: 'Fetch it all.', tools: ['sys__*'] };

/** Keeps the chunks apart: joining them would hold up the requests that are being timed. */
async function download(url: string): Promise<Uint8Array[]> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${await response.text()}`);
  const chunks: Uint8Array[] = [];
  await response.body!.pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  return chunks;
}

async function sharing(server: Server): Promise<void> {
  const { id } = await server.api('POST', '/api/tasks', { ...TASK, model: 'bench/greedy' });
  await download(`${server.url}/api/tasks/${id}/events`);
  const { execution } = await server.api('GET', `/api/tasks/${id}`);
  if (execution.reason !== 'record_limit') throw new Error(`The record did not fill up: ${execution.detail}`);

  // Each route's code is loaded once, whatever the size of the record.
  const small = await server.api('POST', '/api/tasks', { message: '2+2', model: 'builtin/rules' });
  await download(`${server.url}/api/tasks/${small.id}/events`);
  for (const url of Object.values(await addressesOf(server, small.id))) await download(url);

  const addresses = await addressesOf(server, id);
  for (const [what, url] of Object.entries(addresses)) {
    let chunks: Uint8Array[] = [];
    const began = performance.now();
    const wait = await longestWaitDuring(server, async () => {
      chunks = await download(url);
    });
    const taken = performance.now() - began;
    const file = Buffer.concat(chunks);
    const size = `${(file.length / 2 ** 20).toFixed(1)} MiB`;
    report(`A full record's ${what}: size, longest wait of another request`, `${size}, ${ms(taken)}, ${ms(wait)}`);
    if (what === 'report' || what === 'receipt') await requireAuthentic(server, file);
  }
  const crowd = () => Promise.all(Object.values(addresses).flatMap((url) => [url, url, url].map(download)));
  report('The longest wait while each is asked for three times at once', ms(await longestWaitDuring(server, crowd)));
}

async function addressesOf(server: Server, id: string) {
  const { url } = await server.api('POST', `/api/tasks/${id}/shares`, { detail: 'full' });
  return {
    report: `${url}/report.html`,
    receipt: `${url}/receipt.json`,
    'shared page': url as string,
    JSON: `${server.url}/api/tasks/${id}`,
  };
}

async function requireAuthentic(server: Server, proof: Buffer): Promise<void> {
  const [proofFile, keyFile] = [join(server.dir, 'proof'), join(server.dir, 'key.json')];
  writeFileSync(proofFile, proof);
  writeFileSync(keyFile, JSON.stringify(await server.api('GET', '/api/keys')));
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, 'verify', proofFile, '--key', keyFile]);
  if (status !== 0) throw new Error(`proofrun verify refused it: ${stdout}${stderr}`);
}

const heldMebibytes = (server: Server) =>
  mebibytesOf(server, 'nodejs_heap_size_used_bytes', 'nodejs_external_memory_bytes');

async function idleStreams(server: Server): Promise<void> {
  const { id } = await server.api('POST', '/api/tasks', { ...TASK, model: 'bench/stuck' });
  const hangUp = new AbortController();
  /** Resolves when the last result has come, and goes on reading. */
  async function follow(): Promise<void> {
    const { body } = await fetch(`${server.url}/api/tasks/${id}/events`, { signal: hangUp.signal });
    await new Promise<void>((resolve, reject) => {
      const parser = createParser({
        onEvent: ({ data }) => data.includes(`"evidence_id":"e${STUCK_CALLS}"`) && resolve(),
      });
      body!
        .pipeThrough(new TextDecoderStream())
        .pipeTo(new WritableStream({ write: parser.feed }))
        .catch(reject);
    });
  }
  await follow();
  await sleep(SETTLE_MS);
  const before = await heldMebibytes(server);
  await Promise.all(Array.from({ length: STREAMS }, follow));
  await sleep(SETTLE_MS);
  const after = await heldMebibytes(server);
  const { status, evidence } = await server.api('GET', `/api/tasks/${id}`);
  if (status !== 'running') throw new Error('The task did not wait for its model.');
  hangUp.abort();
  report(
    `Memory that ${STREAMS} idle streams add, after ${evidence.length} results of 1 MiB`,
    `${(after - before).toFixed(1)} MiB (${after.toFixed(0)} - ${before.toFixed(0)})`,
  );
}

export async function records(modelUrl: string): Promise<void> {
  const config = { ...configFor(modelUrl), mcpServers: { sys }, limits: { max_tokens: 10_000_000 } };
  await withServer(config, sharing);
  const server = await new Server(config, COLLECTING).start();
  await idleStreams(server).finally(() => server.dispose());
}
