import { readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../config/settings';
import { hostedRequestSchema } from '../contract/models';
import { validate } from '../contract/validate';
import { openRuntime } from '../runtime';
import { HOSTED_KEY, startHosted } from '../testing/hosted-server';
import { startProduct, type Product, type ProductOptions } from '../testing/product';
import { say } from '../testing/scripted-model';
import { PROVIDER_TYPES } from './provider-types/registry';

async function service(turns = [say('Hello.')]) {
  const server = await startHosted(turns);
  onTestFinished(server.stop);
  return server;
}

async function withService(options?: ProductOptions) {
  const [server, product] = [await service(), await startProduct(options)];
  const request = { type: 'openai', base_url: server.base_url, api_key: HOSTED_KEY } as const;
  return { server, product, request, models: product.runtime.models };
}

const stateOf = async ({ runtime }: Product, id = 'openai') =>
  (await runtime.models.list()).providers.find((provider) => provider.id === id);

const run = async (product: Product, model = 'openai/small') =>
  product.tasks.ended((await product.submit({ model })).id);

const editSetting = (product: Product, from: string, to: string) =>
  product.sql(`UPDATE "Setting" SET "value" = replace("value", '${from}', '${to}') WHERE "name" = 'models'`);

describe('a pasted key', () => {
  test('runs tasks after a restart, and is in no reply and no file', async () => {
    const { product, request, models } = await withService();
    expect(await models.preview(request)).toEqual({ models: ['small'], problem: null });
    expect(await stateOf(product)).toBeUndefined();
    await models.addHosted(request);
    await product.restart();
    expect((await run(product)).answer).toBe('Hello.');
    expect(await stateOf(product)).toMatchObject({ hosted: true, key_is_stored: true, reachable: true });
    expect(JSON.stringify(await product.runtime.models.list())).not.toContain(HOSTED_KEY);
    await product.stop();
    const database = readFileSync(join(product.dataDir, 'proofrun.db'), 'latin1');
    expect(database).toContain(request.base_url);
    expect(database).not.toContain(HOSTED_KEY);
  });

  test('that is refused is not quoted, and can be replaced', async () => {
    const { product, request, models } = await withService();
    await models.addHosted({ ...request, api_key: 'sk-made-up-wrong' });
    const remedy = /401: Incorrect key: Bearer \[key\]\. Paste a working key on the Models page\.$/;
    expect((await stateOf(product))?.problem).toMatch(remedy);
    expect((await run(product)).execution?.detail).toMatch(remedy);
    expect((await models.test('openai/small')).problem).toMatch(remedy);
    await models.changeProvider('openai', { api_key: HOSTED_KEY });
    expect(await models.test('openai/small')).toEqual({ problem: null });
  });

  test('is dropped when the address changes, and only then', async () => {
    const { product, request, models } = await withService();
    const other = await service();
    await models.addHosted(request);
    await models.changeProvider('openai', { base_url: `${request.base_url}/`, named_models: ['mine'] });
    expect(await stateOf(product)).toMatchObject({ reachable: true });
    await models.changeProvider('openai', { base_url: other.base_url });
    expect(await stateOf(product)).toMatchObject({ key_is_stored: false, problem: expect.stringMatching(/no key/) });
    await models.changeProvider('openai', { base_url: request.base_url });
    expect(await stateOf(product)).toMatchObject({ key_is_stored: false });
    expect(other.heard).toEqual([]);
  });

  test('does not follow an address that was edited in the database', async () => {
    const { product, request, models } = await withService();
    const other = await service();
    await models.addHosted(request);
    await editSetting(product, request.base_url, other.base_url);
    expect((await stateOf(product))?.problem).toMatch(/Paste it again/);
    expect(other.heard).toEqual([]);
  });

  test('is asked for again once the signing key is replaced', async () => {
    const { product, request, models } = await withService();
    await models.addHosted(request);
    await product.stop();
    await rm(join(product.dataDir, 'signing-key.pem'));
    const env = { PROOFRUN_CONFIG: join(product.folder, 'config.json'), PROOFRUN_DATA_DIR: product.dataDir };
    const runtime = await openRuntime({ ...readSettings(env, PROVIDER_TYPES), replaceKey: true });
    onTestFinished(runtime.close);
    expect((await runtime.models.test('openai/small')).problem).toMatch(/Paste it again/);
  });

  test('may have space around it, but not in it', () => {
    const read = (api_key: string) => validate(hostedRequestSchema, { type: 'openai', api_key });
    expect(read(' sk-made-up\r\n').value?.api_key).toBe('sk-made-up');
    expect(read('sk-made\nup').issues).toEqual([{ path: 'api_key', message: expect.not.stringContaining('sk-') }]);
  });
});

describe('a key in the environment', () => {
  const env = { OPENAI_API_KEY: HOSTED_KEY };
  const offer = { type: 'openai', key_from_environment: true } as const;
  const offered = async ({ runtime }: Product) =>
    (await runtime.models.list()).types.flatMap(({ key_variable }) => key_variable ?? []);

  /** No test may reach the real service. */
  async function atOwnAddress(options: ProductOptions = { env }) {
    const own = await service();
    const { defaultUrl } = PROVIDER_TYPES.openai;
    PROVIDER_TYPES.openai.defaultUrl = own.base_url;
    onTestFinished(() => void (PROVIDER_TYPES.openai.defaultUrl = defaultUrl));
    return { own, ...(await withService(options)) };
  }

  test('is offered, and goes to its service only once that is accepted', async () => {
    const { own, product, models } = await atOwnAddress();
    expect(await offered(product)).toEqual(['OPENAI_API_KEY']);
    expect(own.heard).toEqual([]);
    await models.addHosted(offer);
    expect(await stateOf(product)).toMatchObject({ reachable: true, key_variable: 'OPENAI_API_KEY', local: false });
    expect(await offered(product)).toEqual([]);
    await expect(models.addHosted(offer)).rejects.toMatchObject({ status: 409 });
  });

  test('goes to no other address, by a request, a change or an edited row', async () => {
    const { server, product, models } = await atOwnAddress();
    const { base_url } = server;
    await expect(models.preview({ ...offer, base_url })).rejects.toThrow(/own address/);
    await expect(models.addHosted({ ...offer, base_url })).rejects.toThrow(/own address/);
    await expect(models.addHosted({ type: 'openai', base_url })).rejects.toThrow('api_key: This is required.');
    await models.addHosted(offer);
    await editSetting(product, '"base_url":null', `"base_url":"${base_url}"`);
    expect(await stateOf(product)).toMatchObject({ base_url, key_variable: null, reachable: false });
    await models.changeProvider('openai', { base_url: null });
    await models.addHosted({ ...offer, id: 'second' });
    await models.changeProvider('second', { base_url });
    expect(await stateOf(product, 'second')).toMatchObject({ base_url, key_variable: null, reachable: false });
    expect(server.heard).toEqual([]);
  });

  test('is not offered when the configuration gives it to a gateway', async () => {
    const { product, models } = await atOwnAddress({ env, provider: { api_key_env: 'OPENAI_API_KEY' } });
    expect(await offered(product)).toEqual([]);
    await expect(models.addHosted(offer)).rejects.toMatchObject({ status: 422 });
  });
});

describe('a hosted provider', () => {
  test('is remote, on this computer and without a key too', async () => {
    const { server, product, models } = await withService();
    await models.addHosted({ type: 'openai-compatible', id: 'tunnel', base_url: server.base_url });
    await expect(
      product.submit({ model: 'tunnel/small', requirements: { privacy: 'local_only' } }),
    ).rejects.toMatchObject({
      code: 'privacy_violation',
    });
    expect(server.heard).toEqual([]);
  });

  test('gives way to the configuration’s ids and addresses', async () => {
    const { server, product, request, models } = await withService();
    const configured = `http://localhost:${product.model.port}/other`;
    await expect(models.addHosted({ ...request, id: 'scripted' })).rejects.toMatchObject({ status: 409 });
    await expect(models.addHosted({ ...request, base_url: configured })).rejects.toThrow(/as scripted/);
    await models.addHosted(request);
    await expect(models.changeProvider('openai', { base_url: configured })).rejects.toThrow(/as scripted/);
    await product.restart({ config: { providers: [{ id: 'gateway', type: 'ollama', base_url: server.url }] } });
    expect(await product.runtime.models.nameIssues('openai/small')).toHaveLength(1);
  });

  test.each([
    [{ id: 'builtin' }, 'id'],
    [{ id: 'a/b' }, 'id'],
    [{ base_url: 'api.example/v1' }, 'base_url'],
    [{ base_url: 'http://me:secret@127.0.0.1/v1' }, 'base_url'],
    [{ type: 'openai-compatible', base_url: undefined }, 'base_url'],
  ] as const)('is refused with %j', async (fields, path) => {
    const { request, models } = await withService();
    await expect(models.addHosted({ ...request, ...fields })).rejects.toMatchObject({ issues: [{ path }] });
  });

  test('offers the models that were named beside those that it lists', async () => {
    const { request, models } = await withService();
    await models.addHosted(request);
    await models.changeProvider('openai', { named_models: ['mine', 'small', 'mine'] });
    expect((await models.list()).models.map(({ id }) => id)).toEqual(['openai/mine', 'openai/small', 'builtin/rules']);
  });

  test('joins what release 0.1.0 stored, and outlasts its removal', async () => {
    const { product, request } = await withService({ config: { discovery_ports: [] } });
    const local = await service();
    const added = [{ id: 'old', type: 'ollama', port: local.port, context_tokens: null, suggested_model: 'tiny' }];
    const stored = JSON.stringify({ added, default_model: 'old/big' });
    await product.sql(`INSERT INTO "Setting" ("name", "value") VALUES ('models', '${stored}')`);
    await product.restart({ config: { discovery_ports: [local.port] } });
    const { models } = product.runtime;
    await models.addHosted(request);
    expect(await models.defaultModel()).toBe('old/big');
    await expect(models.changeProvider('old', { api_key: HOSTED_KEY })).rejects.toMatchObject({ status: 422 });
    await models.removeProvider('old');
    expect(await stateOf(product)).toMatchObject({ reachable: true });
  });
});
