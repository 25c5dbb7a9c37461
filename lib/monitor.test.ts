import { expect, test } from 'vitest';
import { logError } from './logger';
import { monitor } from './monitor';
import { captureLog } from './testing/log';
import { startProduct } from './testing/product';
import { calculate, call, refuse, say } from './testing/scripted-model';

test('logs and metrics count tasks, and hold nothing that a user or a model wrote', async () => {
  const logged = captureLog();
  const product = await startProduct();
  const metrics = monitor(product.runtime);
  const requirements = { criteria: [{ kind: 'tool_succeeded' as const, value: 'calculator' }] };
  const request = { message: 'secret', name: 'secret', instructions: 'secret', requirements };
  await product.run([calculate('secret'), call('secret', {}), say('secret')], request);
  await product.run([refuse(400, 'secret')], request);

  const text = await metrics();
  expect(text).toContain('proofrun_tasks_ended_total{status="execution_failed",reason="model_error"} 1');
  expect(text).toContain('proofrun_tool_calls_total{ok="false"} 2');
  expect(logged().match(/"event":"task\.ended"/g)).toHaveLength(2);
  expect(text + logged()).not.toContain('secret');
});

test('an error is logged without its message, even one that looks like a stack', () => {
  const logged = captureLog();
  logError('task.crashed', new TypeError('secret\n    at secret (secret.js:1:1)'));
  expect(JSON.parse(logged())).toMatchObject({ error: 'TypeError', stack: expect.stringContaining('monitor.test') });
  expect(logged()).not.toContain('secret');
});
