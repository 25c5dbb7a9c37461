import { expect, test } from 'vitest';
import { providerSchema } from '../config/schema';
import { startProduct } from '../testing/product';
import { say } from '../testing/scripted-model';
import { modelLocality } from './locality';
import { PROVIDER_TYPES } from './provider-types/registry';

const localOnly = { requirements: { privacy: 'local_only' } } as const;
const violation = { code: 'privacy_violation', status: 422, issues: [{ path: 'model' }] };

test.each([
  ['http://127.0.0.1:1', undefined, 'm', true],
  ['http://localhost:1', undefined, 'm', true],
  ['http://[::1]:1', undefined, 'm', true],
  ['http://localhost.example', undefined, 'm', false],
  ['http://gpu.example', true, 'm', true],
  ['http://127.0.0.1:1', false, 'm', false],
  ['http://127.0.0.1:1', true, 'm:cloud', false],
  ['http://127.0.0.1:1', undefined, 'm:120b-CLOUD ', false],
])('%s marked %s, model %j: local is %s', (base_url, local, model, expected) => {
  const provider = providerSchema(PROVIDER_TYPES).parse({ id: 'p', type: 'openai-compatible', base_url, local });
  expect(modelLocality(provider, model).local).toBe(expected);
});

test('local_only refuses a remote provider, in a reply too, and stores nothing', async () => {
  const product = await startProduct({ provider: { local: false } });
  const first = await product.tasks.ended((await product.submit(localOnly)).id);
  await expect(product.begin([], localOnly)).rejects.toMatchObject(violation);
  await expect(product.begin([], { reply_to: first.id })).rejects.toMatchObject(violation);
  expect((await product.tasks.list({ limit: 9 })).tasks).toHaveLength(1);
});

test('local_only runs on loopback, and passes to a reply that asks for less', async () => {
  const product = await startProduct();
  const { task } = await product.run([say('One.')], localOnly);
  const reply = await product.run([say('Two.')], { reply_to: task.id, requirements: { privacy: 'standard' } });
  expect(reply.task).toMatchObject({ answer: 'Two.', ...localOnly });
});

test.each([
  [{ local: false }, 'privacy_violation'],
  [{ id: 'renamed' }, 'model_error'],
])('a provider that became %j while the task waited gets nothing', async (provider, reason) => {
  const product = await startProduct({ work: false });
  const { id } = await product.begin([], localOnly);
  await product.restart({ provider });
  expect((await product.tasks.ended(id)).execution.reason).toBe(reason);
});
