import { expect, onTestFinished, test } from 'vitest';
import { newServerSchema } from '../../contract/mcp-setup';
import { outsideSettings } from '../../store/outside-settings';
import { settledServers, startGuardedMcp } from '../../testing/guarded-mcp';
import { mcpServers } from '../../testing/processes';
import { startProduct } from '../../testing/product';
import { call, say } from '../../testing/scripted-model';

const key = 'sk-pasted-0123456789';
const COUNTS = {
  tools: ['notes__*'],
  requirements: { criteria: [{ kind: 'tool_succeeded' as const, value: 'notes__count' }] },
};

async function start() {
  const [product, notes] = await Promise.all([startProduct(), startGuardedMcp({ key })]);
  onTestFinished(notes.stop);
  return { product, notes, mcp: product.runtime.mcp, url: notes.url };
}

test('an added server is used at once and after a restart, and its key is neither stored plainly nor shown', async () => {
  const { product, mcp, url } = await start();
  await mcp.add({ name: 'notes', url, key });
  const { task } = await product.run([call('notes__count', {}), say('Done.')], COUNTS);
  expect(task.status).toBe('verified');

  await product.restart();
  const listed = await settledServers(product.runtime.mcp);
  expect(listed).toMatchObject([{ name: 'notes', state: 'ready', local: false, added: { url, has_key: true } }]);
  const databaseUrl = product.joinEnv.PROOFRUN_DATABASE_URL;
  const stored = await outsideSettings({ dataDir: product.dataDir, databaseUrl }).get('mcp');
  expect(stored).toContain(url);
  expect(JSON.stringify([listed, stored, task])).not.toContain(key);
});

test.each(['sk-wrong-0123456789', 'hunter2'])('the wrong key %s is not quoted, and can be replaced', async (wrong) => {
  const { mcp, url } = await start();
  await mcp.add({ name: 'notes', url, key: wrong });
  const [{ problem }] = await settledServers(mcp);
  expect(problem).toMatch(/401.*Wrong key: \[hidden\]/);
  await mcp.change('notes', { key });
  expect(await settledServers(mcp)).toMatchObject([{ state: 'ready' }]);
  await mcp.change('notes', { url });
  expect(await mcp.test('notes')).toMatchObject({ state: 'ready' });
  await mcp.change('notes', { key: null });
  expect(await settledServers(mcp)).toMatchObject([{ state: 'unavailable', added: { has_key: false } }]);
});

test('a key never follows the server to another address, even one written into the database', async () => {
  const { product, mcp, url } = await start();
  const other = await startGuardedMcp({ key });
  onTestFinished(other.stop);
  await mcp.add({ name: 'notes', url, key });
  await product.sql(`UPDATE "Setting" SET value = replace(value, '${url}', '${other.url}') WHERE name = 'mcp'`);
  expect(await mcp.test('notes')).toMatchObject({ state: 'unavailable', added: { url: other.url, has_key: false } });

  await mcp.change('notes', { url, key });
  await mcp.change('notes', { url: other.url });
  await mcp.test('notes');
  await mcp.change('notes', { url });
  expect(await mcp.test('notes')).toMatchObject({ state: 'unavailable', added: { has_key: false } });
  expect(other.sent).toEqual([]);
});

test('an added server is never local, and a removed one is unknown', async () => {
  const { product, notes, mcp, url } = await start();
  await mcp.add({ name: 'notes', url, key });
  const request = { tools: ['notes__*'], requirements: { privacy: 'local_only' as const } };
  await expect(product.submit(request)).rejects.toMatchObject({ code: 'privacy_violation' });
  expect(notes.sent).toEqual([]);
  await mcp.remove('notes');
  await expect(product.submit(COUNTS)).rejects.toThrow('No MCP server is called “notes”');
  await expect(mcp.remove('notes')).rejects.toMatchObject({ code: 'not_found' });
});

test('a name is taken once, and the configuration file wins', async () => {
  const { product, mcp, url } = await start();
  const twice = await Promise.allSettled([mcp.add({ name: 'unruly', url }), mcp.add({ name: 'unruly', url })]);
  expect(twice.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  await product.restart({ config: { mcpServers } });
  expect(await settledServers(product.runtime.mcp)).toMatchObject([
    { name: 'unruly', transport: 'stdio', added: null },
  ]);
  await expect(product.runtime.mcp.change('unruly', { url })).rejects.toThrow('is in the configuration file');
});

test.each([
  { name: 'a__b' },
  { name: '..' },
  { url: 'file:///notes' },
  { url: 'notes.example' },
  { url: 'https://me:secret@notes.example' },
  { key: 'two\nlines' },
  { command: 'node' },
  { local: true },
])('%j is refused', (fields) => {
  expect(newServerSchema.safeParse({ name: 'notes', url: 'https://notes.example', ...fields }).success).toBe(false);
});

test('what is pasted around an address or a key is dropped', () => {
  const pasted = { name: 'notes ', url: ' HTTPS://Notes.example:443/mcp\n', key: ` Bearer ${key}\n` };
  expect(newServerSchema.parse(pasted)).toEqual({ name: 'notes', url: 'https://notes.example/mcp', key });
});
