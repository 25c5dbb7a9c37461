// Finds out what listens on a loopback port. It sends no key, and runs only when the user asks.
import type { ProviderConfig } from '../config/schema';
import { isJsonObject } from '../text/json';
import { catalogueOf, PATIENCE_SECONDS, type Listed } from './catalogue';
import { inquire } from './transport';

export const LOCAL_TYPES = ['ollama', 'openai-compatible'] as const;

export interface LocalServer {
  type: (typeof LOCAL_TYPES)[number];
  port: number;
}

export interface Sighting extends LocalServer {
  name: string;
  models: Listed[];
}

/** Built from a port alone, so that nothing stored or sent by a caller can name another host or a key. */
export const localProvider = (id: string, { type, port }: LocalServer): ProviderConfig => ({
  id,
  type,
  base_url: `http://127.0.0.1:${port}${type === 'ollama' ? '' : '/v1'}`,
  api_key_env: undefined,
});

const NAMES_BY_OWNER = new Map([
  ['llamacpp', 'llama.cpp'],
  ['organization_owner', 'LM Studio'],
]);

export async function lookAt(port: number): Promise<Sighting | null> {
  const askAs = (type: LocalServer['type']) => catalogueOf(localProvider('found', { type, port }), {});
  const [ollama, compatible] = await Promise.all([askAs('ollama'), askAs('openai-compatible')]);
  if (!ollama.problem) return { type: 'ollama', port, name: 'Ollama', models: ollama.models };
  if (compatible.problem) return null;
  const name = NAMES_BY_OWNER.get(compatible.models[0]?.owner ?? '') ?? 'Local server';
  return { type: 'openai-compatible', port, name, models: compatible.models };
}

const CANNOT_CHAT = /embed|rerank|whisper/i;

/** A first default: a local model that can chat, and if Ollama says of one that it calls tools, that one. */
export async function suggestModel(server: Sighting): Promise<string | null> {
  const names = server.models.filter(({ name, local }) => local && !CANNOT_CHAT.test(name)).map(({ name }) => name);
  if (server.type !== 'ollama') return names[0] ?? null;
  const endpoint = { provider: localProvider('found', server) };
  const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  let fallback: string | null = null;
  for (const name of names) {
    const entry = await inquire(endpoint, '/api/show', timeout, name).catch(() => null);
    const capabilities = isJsonObject(entry) && Array.isArray(entry.capabilities) ? entry.capabilities : ['completion'];
    if (capabilities.includes('tools')) return name;
    if (capabilities.includes('completion')) fallback ??= name;
  }
  return fallback;
}
