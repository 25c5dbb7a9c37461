import type { Environment } from '../config/config-file';
import { halt } from '../contract/endings';
import { isSelfRun, type Provider } from './hosted';
import { PROVIDER_TYPES } from './provider-types/registry';

/** A provider, and the key that it is asked with. */
export interface Endpoint {
  provider: Provider;
  key?: string;
}

function withPastedKey(provider: Provider): Endpoint {
  const key = provider.unlockKey?.();
  if (key === null) {
    throw halt(
      'model_error',
      `The stored key of ${provider.id} cannot be read: Proofrun’s signing key or the address has changed. Paste it again on the Models page.`,
    );
  }
  if (!key && !isSelfRun(provider.type))
    throw halt('model_error', `The provider ${provider.id} has no key. Paste one on the Models page.`);
  return { provider, key };
}

/** Throws a Halt if the provider needs a key that is not there. */
export function withKey(provider: Provider, env: Environment): Endpoint {
  const variable = provider.api_key_env;
  if (!variable) return provider.isHosted ? withPastedKey(provider) : { provider };
  const key = env[variable]?.trim();
  if (!key) {
    throw halt(
      'model_error',
      `The provider ${provider.id} needs a key, and ${variable} is not set. Set that environment variable, then restart Proofrun.`,
    );
  }
  // Checked here, because the error for an invalid header would quote the key.
  if (!/^[ -~]+$/.test(key)) {
    throw halt('model_error', `The key in ${variable} holds a line break or another stray character. Set it again.`);
  }
  return { provider, key };
}

export function keyHeaders({ provider, key }: Endpoint): Record<string, string> {
  return key ? PROVIDER_TYPES[provider.type].keyHeaders(key) : {};
}

/** Local servers take placeholders such as "x" or "ollama", which are no secret and occur in ordinary words. */
const SHORTEST_SECRET = 8;

/** Providers quote a key that they refuse, and their words are stored with the task. */
export const withoutKey = (text: string, { key = '' }: Endpoint): string =>
  key.length < SHORTEST_SECRET ? text : text.replaceAll(key, '[key]');
