// The providers that exist: those of the configuration, and those that were added to the database.
import type { Config, ProviderConfig } from '../config/schema';
import { BUILTIN_MODEL } from '../contract/task-options';
import type { Secrets } from '../signing/secrets';
import { isLoopbackUrl } from '../text/addresses';
import type { Added, Choices } from './choices';
import { localProvider } from './discovery';
import { addressOf, hostedProvider, type Hosted, type Provider } from './hosted';

/** A name splits at its first slash; the rest goes to the provider unchecked. */
export function splitName(name: string) {
  const [id = '', ...rest] = name.split('/');
  return { id, model: rest.join('/') };
}

function portOf(address: string): number {
  const { port, protocol } = new URL(address);
  return Number(port || (protocol === 'https:' ? 443 : 80));
}

export const isOnPort = ({ base_url }: ProviderConfig, port: number): boolean =>
  isLoopbackUrl(base_url) && portOf(base_url) === port;

/** This computer has many names, so there the port alone tells a server. */
export const configuredAt = ({ providers }: Config, address: string): ProviderConfig | undefined =>
  providers.find((provider) =>
    isLoopbackUrl(address)
      ? isOnPort(provider, portOf(address))
      : new URL(provider.base_url).href === new URL(address).href,
  );

/** The configuration wins: what it says of an id or a server, such as `"local": false`, cannot be got around. */
export const addedInForce = ({ providers, discovery_ports }: Config, { added }: Choices): Added[] =>
  added.filter(
    ({ id, port }) =>
      discovery_ports.includes(port) && !providers.some((provider) => provider.id === id || isOnPort(provider, port)),
  );

const hostedInForce = (config: Config, { hosted }: Choices): Hosted[] =>
  hosted.filter((one) => !config.providers.some(({ id }) => id === one.id) && !configuredAt(config, addressOf(one)));

export const providerIds = (config: Config, choices: Choices): string[] =>
  [...config.providers, ...addedInForce(config, choices), ...hostedInForce(config, choices)].map(({ id }) => id);

export const allProviders = (config: Config, choices: Choices, secrets: Secrets): Provider[] => [
  ...config.providers,
  ...addedInForce(config, choices).map((added) => ({
    ...localProvider(added.id, added),
    context_tokens: added.context_tokens ?? undefined,
  })),
  ...hostedInForce(config, choices).map((hosted) => hostedProvider(hosted, secrets)),
];

export function defaultModelOf(config: Config, choices: Choices): string {
  if (config.default_model) return config.default_model;
  const picked = choices.default_model;
  if (picked === BUILTIN_MODEL) return picked;
  if (picked && providerIds(config, choices).includes(splitName(picked).id)) return picked;
  const added = addedInForce(config, choices).find(({ suggested_model }) => suggested_model);
  return added ? `${added.id}/${added.suggested_model}` : BUILTIN_MODEL;
}
