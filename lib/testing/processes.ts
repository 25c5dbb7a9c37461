import { onTestFinished } from 'vitest';
import { packagePath } from '../installation';
import type { ScriptedModel } from './scripted-model';
import { Server } from './server';

/** An MCP server whose `act` appends a line to the file in its argument `log`. */
export const mcpServers = {
  unruly: { command: process.execPath, args: [packagePath('lib/testing/mcp-server.mjs'), '--stdio'] },
};

/** The built command, with the provider `scripted`. It is killed when the test ends. */
export function startProcess(command: Server['command'], model: ScriptedModel, env = {}, config = {}) {
  const providers = [{ id: 'scripted', type: 'openai-compatible', base_url: `${model.url}/v1` }];
  const server = new Server({ providers, ...config }, env, command);
  onTestFinished(() => server.dispose());
  return server.start();
}
