// The providers that exist: those of the configuration, and those that were added to the database.
import type { Config, ProviderConfig } from '../config/schema';
import { BUILTIN_MODEL } from '../contract/task-options';
import { isLoopbackUrl } from '../text/addresses';
import type { Added, Choices } from './choices';
import { localProvider } from './discovery';

/** A name splits at its first slash; the rest goes to the provider unchecked. */
export function splitName(name: string) {
  const [id = '', ...rest] = name.split('/');
  return { id, model: rest.join('/') };
}

export function isOnPort({ base_url }: ProviderConfig, port: number): boolean {
  const url = new URL(base_url);
  return isLoopbackUrl(base_url) && Number(url.port || (url.protocol === 'https:' ? 443 : 80)) === port;
}

/** The configuration wins: what it says of an id or a server, such as `"local": false`, cannot be got around. */
export const addedInForce = ({ providers, discovery_ports }: Config, { added }: Choices): Added[] =>
  added.filter(
    ({ id, port }) =>
      discovery_ports.includes(port) && !providers.some((provider) => provider.id === id || isOnPort(provider, port)),
  );

export const allProviders = (config: Config, choices: Choices): ProviderConfig[] => [
  ...config.providers,
  ...addedInForce(config, choices).map((added) => ({
    ...localProvider(added.id, added),
    context_tokens: added.context_tokens ?? undefined,
  })),
];

export function defaultModelOf(config: Config, choices: Choices): string {
  if (config.default_model) return config.default_model;
  const picked = choices.default_model;
  if (picked === BUILTIN_MODEL) return picked;
  if (picked && allProviders(config, choices).some(({ id }) => id === splitName(picked).id)) return picked;
  const added = addedInForce(config, choices).find(({ suggested_model }) => suggested_model);
  return added ? `${added.id}/${added.suggested_model}` : BUILTIN_MODEL;
}
