import { onTestFinished } from 'vitest';
import type { ScriptedModel } from './scripted-model';
import { Server } from './server';

export { mcpServers } from './server';

/** The built command, with the provider `scripted`. It is killed when the test ends. */
export function startProcess(command: Server['command'], model: ScriptedModel, env = {}, config = {}) {
  const providers = [{ id: 'scripted', type: 'openai-compatible', base_url: `${model.url}/v1` }];
  const server = new Server({ providers, ...config }, env, command);
  onTestFinished(() => server.dispose());
  return server.start();
}
