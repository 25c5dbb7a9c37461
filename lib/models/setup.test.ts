import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../config/settings';
import { openSigningKey } from '../signing/signing-key';
import { openSqlite } from '../store/sqlite';
import { createStore } from '../store/store';
import { CLOUD_MODEL, LOCAL_MODEL, says, startOllama } from '../testing/ollama-server';
import { startProduct, tempFolder } from '../testing/product';
import { jsonAnswer, startWireServer, type WireServer } from '../testing/wire-server';
import { createModels } from './models';
import { PROVIDER_TYPES } from './provider-types/registry';

async function started(starting: Promise<WireServer>) {
  const server = await starting;
  onTestFinished(server.stop);
  return server;
}

/** llama.cpp lists its model in Ollama's shape as well. */
const llamaList = jsonAnswer({ models: [{ name: 'puppet' }], data: [{ id: 'puppet', owned_by: 'llamacpp' }] });
const startLlama = () => started(startWireServer({ '/v1/models': llamaList, '/api/tags': llamaList }));

const lookingAt = (servers: WireServer[], config = {}) =>
  startProduct({ config: { discovery_ports: servers.map(({ port }) => port), ...config } });

describe('the list', () => {
  test('marks each model local or remote, and tries no port of its own accord', async () => {
    const ollama = await started(startOllama([], { home: LOCAL_MODEL, copy: CLOUD_MODEL, 'big:cloud': LOCAL_MODEL }));
    const unasked = await startLlama();
    const { runtime } = await lookingAt([unasked], { providers: [{ id: 'o', type: 'ollama', base_url: ollama.url }] });
    expect((await runtime.models.list()).models.map(({ id, local }) => [id, local])).toEqual([
      ['o/home', true],
      ['o/copy', false],
      ['o/big:cloud', false],
      ['builtin/rules', true],
    ]);
    expect(unasked.heard).toEqual([]);
  });

  test('gives each failing provider’s cause and remedy, and no key', async () => {
    const server = await started(
      startWireServer({
        '/good/models': jsonAnswer({ data: [{ id: 'claude' }] }),
        '/locked/models': (response, { headers }) => response.writeHead(401).end(`Not ${headers.authorization}`),
        '/page/models': (response) => response.end('<html>'),
        '/silent/models': () => {},
      }),
    );
    const down = await startLlama();
    const at = (id: string, type: string) => ({ id, type, base_url: `${server.url}/${id}`, api_key_env: 'KEY' });
    const providers = [
      at('good', 'anthropic'),
      ...['locked', 'page', 'silent'].map((id) => at(id, 'openai')),
      { ...at('keyless', 'openai'), api_key_env: undefined },
      { id: 'down', type: 'ollama', base_url: down.url },
    ];
    const { runtime } = await startProduct({ config: { providers }, env: { KEY: 'sk-made-up' } });
    down.stop();
    const list = await runtime.models.list();
    expect(Object.fromEntries(list.providers.map(({ id, problem }) => [id, problem]))).toMatchObject({
      good: null,
      locked: expect.stringMatching(/401: Not Bearer \[key\]. Check the key in KEY/),
      page: expect.stringMatching(/not with a list of models/),
      silent: expect.stringMatching(/did not answer/),
      keyless: expect.stringMatching(/OPENAI_API_KEY is not set/),
      down: expect.stringMatching(/server is running/),
    });
    expect(list.models[0]!.id).toBe('good/claude');
    expect(JSON.stringify(list)).not.toContain('sk-made-up');
  });
});

test('discovery tells Ollama from llama.cpp, and both from other servers', async () => {
  const other = await started(startWireServer({ '/api/tags': jsonAnswer({ error: 'Unexpected endpoint' }) }));
  const { runtime } = await lookingAt([await started(startOllama()), await startLlama(), other]);
  expect((await runtime.models.discover()).servers).toMatchObject([
    { name: 'Ollama', type: 'ollama', models: ['tiny:latest'], provider: null },
    { name: 'llama.cpp', type: 'openai-compatible', models: ['puppet'], provider: null },
  ]);
});

describe('an added provider', () => {
  test('runs tasks that name no model, on a local one that calls tools, after a restart too', async () => {
    const models = { copy: CLOUD_MODEL, chat: { capabilities: ['completion'] }, tiny: LOCAL_MODEL };
    const ollama = await started(startOllama([says('One.'), says('Two.')], models));
    const product = await lookingAt([ollama]);
    const run = async () => product.tasks.ended((await product.submit()).id);
    expect((await run()).model).toBe('builtin/rules');

    await product.runtime.models.addProvider(ollama.port);
    expect(await run()).toMatchObject({ model: 'ollama/tiny', answer: 'One.' });
    await product.runtime.models.changeProvider('ollama', { context_tokens: 32_768 });
    await product.restart();
    expect((await run()).answer).toBe('Two.');
    expect(ollama.bodiesAt('/api/chat')).toMatchObject([
      { options: { num_ctx: 16_384 } },
      { options: { num_ctx: 32_768 } },
    ]);
  });

  test('gives up the default when it is removed', async () => {
    const servers = [await startLlama(), await startLlama()];
    const { models } = (await lookingAt(servers)).runtime;
    await models.addProvider(servers[0]!.port);
    const { id } = await models.addProvider(servers[1]!.port);
    await models.setDefault(`${id}/puppet`);
    expect(await models.defaultModel()).toBe(`llama.cpp-${servers[1]!.port}/puppet`);
    await models.removeProvider(id);
    expect(await models.defaultModel()).toBe('llama.cpp/puppet');
    await expect(models.setDefault(`${id}/puppet`)).rejects.toMatchObject({ status: 422 });
    await expect(models.removeProvider(id)).rejects.toMatchObject({ status: 404 });
  });

  test('must be a model server on one of discovery_ports', async () => {
    const [unlisted, other] = [await startLlama(), await started(startWireServer({}))];
    const { models } = (await lookingAt([other])).runtime;
    await expect(models.addProvider(unlisted.port)).rejects.toThrow(/discovery_ports/);
    await expect(models.addProvider(other.port)).rejects.toThrow(/No model server/);
    expect(unlisted.heard).toEqual([]);
  });

  test('gives way to the configuration', async () => {
    const llama = await startLlama();
    const product = await lookingAt([llama]);
    await product.runtime.models.addProvider(llama.port);
    const providers = [{ id: 'gateway', type: 'openai-compatible', base_url: `${llama.url}/v1`, local: false }];
    await product.restart({ config: { discovery_ports: [llama.port], providers, default_model: 'gateway/puppet' } });
    const { models } = product.runtime;
    expect(await models.nameIssues('llama.cpp/puppet')).toHaveLength(1);
    await expect(models.addProvider(llama.port)).rejects.toMatchObject({ status: 409 });
    await expect(models.removeProvider('gateway')).rejects.toMatchObject({ status: 409 });
    await expect(models.setDefault('builtin/rules')).rejects.toMatchObject({ status: 409 });
  });

  test('is seen by another user of the database, and neither loses the other’s', async () => {
    const [first, second] = [await startLlama(), await started(startOllama())];
    const { folder, runtime } = await lookingAt([first, second]);
    const settings = readSettings(
      { PROOFRUN_CONFIG: join(folder, 'config.json'), PROOFRUN_DATA_DIR: tempFolder() },
      PROVIDER_TYPES,
    );
    const store = createStore(await openSqlite(settings.dataDir));
    onTestFinished(() => store.close());
    const { secrets } = await openSigningKey(settings.keyFile, store, false);
    const open = () => createModels(settings, store, secrets, runtime.sources.paths);
    const worker = open();
    expect(await worker.nameIssues('ollama/tiny')).toHaveLength(1);
    await Promise.all([open().addProvider(first.port), open().addProvider(second.port)]);
    expect([await worker.nameIssues('ollama/tiny'), await worker.nameIssues('llama.cpp/puppet')]).toEqual([[], []]);
  });
});
