// Finds out what listens on a loopback port. It sends no key, and runs only when the user asks.
import type { ProviderConfig } from '../config/schema';
import type { ProviderType } from '../contract/models';
import { catalogueOf, PATIENCE_SECONDS, type Listed } from './catalogue';
import { PROVIDER_TYPES } from './provider-types/registry';
import { inspect } from './transport';

export const LOCAL_TYPES = (Object.keys(PROVIDER_TYPES) as ProviderType[]).filter(
  (type) => PROVIDER_TYPES[type].discovery,
);

export interface LocalServer {
  type: ProviderType;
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
  base_url: `http://127.0.0.1:${port}${PROVIDER_TYPES[type].discovery?.path ?? ''}`,
  api_key_env: undefined,
});

async function lookFor(server: LocalServer): Promise<Sighting | null> {
  const { models, problem } = await catalogueOf(localProvider('found', server), {});
  if (problem) return null;
  const { name, discovery } = PROVIDER_TYPES[server.type];
  return { ...server, name: discovery?.nameOf?.(models) ?? name, models };
}

export async function lookAt(port: number): Promise<Sighting | null> {
  const sightings = await Promise.all(LOCAL_TYPES.map((type) => lookFor({ type, port })));
  return sightings.find((sighting) => sighting !== null) ?? null;
}

const CANNOT_CHAT = /embed|rerank|whisper/i;

/** A first default: a local model that can chat, and if the server says of one that it calls tools, that one. */
export async function suggestModel(server: Sighting): Promise<string | null> {
  const names = server.models.filter(({ name, local }) => local && !CANNOT_CHAT.test(name)).map(({ name }) => name);
  const endpoint = { provider: localProvider('found', server) };
  const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  let fallback: string | null = null;
  for (const name of names) {
    const facts = await inspect(endpoint, name, timeout).catch(() => undefined);
    if (facts?.callsTools) return name;
    if (!facts || facts.canChat) fallback ??= name;
  }
  return fallback;
}
