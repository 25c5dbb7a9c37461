// A provider that was added with an address and a key: what is stored of it, and how that becomes a provider.
import { z } from 'zod';
import { providerSchema, type ProviderConfig } from '../config/schema';
import { contextTokensSchema, providerTypeSchema, type ProviderType } from '../contract/models';
import { parseOrRefuse } from '../contract/validate';
import type { Secrets } from '../signing/secrets';
import { PROVIDER_TYPES } from './provider-types/registry';

const storedKeySchema = z.discriminatedUnion('from', [
  z.object({ from: z.literal('pasted'), locked: z.string() }),
  // It names no variable: that is always the type's own.
  z.object({ from: z.literal('environment') }),
]);

export const hostedSchema = z.object({
  id: z.string(),
  type: providerTypeSchema,
  /** Null for the type's own address. */
  base_url: z.string().nullable(),
  key: storedKeySchema.nullable(),
  context_tokens: contextTokensSchema.nullable(),
  /** Names that the user typed, because the provider does not list them. */
  named_models: z.array(z.string()),
});
export type Hosted = z.infer<typeof hostedSchema>;

export interface Provider extends ProviderConfig {
  /** It was added on the Models page with an address and a key, so that is where either is put right. */
  isHosted?: boolean;
  /** Only where a key was pasted. It gives null if that can no longer be read. */
  unlockKey?(): string | null;
  namedModels?: string[];
}

const entrySchema = providerSchema(PROVIDER_TYPES);

type Place = Pick<Hosted, 'id' | 'type' | 'base_url'>;

const entryOf = ({ id, type, base_url }: Place) => ({ id, type, base_url: base_url ?? undefined });

/** Refuses an id or an address that the configuration file could not hold. */
export const addressOf = (place: Place): string => parseOrRefuse(entrySchema, entryOf(place)).base_url;

export const isWellFormed = (place: Place): boolean => entrySchema.safeParse(entryOf(place)).success;

/** A type that people run themselves has no address of its own to speak of, and may take no key. */
export const isSelfRun = (type: ProviderType): boolean => Boolean(PROVIDER_TYPES[type].discovery);

export const ownAddressOf = (type: ProviderType): string | null =>
  isSelfRun(type) ? null : (PROVIDER_TYPES[type].defaultUrl ?? null);

const bindingTo = (address: string) => `provider ${address}`;

export const lockKey = (key: string, place: Place, secrets: Secrets): Hosted['key'] => ({
  from: 'pasted',
  locked: secrets.lock(key, bindingTo(addressOf(place))),
});

export function hostedProvider(hosted: Hosted, secrets: Secrets): Provider {
  const { type, key, context_tokens } = hosted;
  const entry = entrySchema.parse(entryOf(hosted));
  // Checked at each use, so that not even an edited row can send a key of the environment elsewhere.
  const usesEnvironment = key?.from === 'environment' && entry.base_url === ownAddressOf(type);
  return {
    ...entry,
    api_key_env: usesEnvironment ? entry.api_key_env : undefined,
    context_tokens: context_tokens ?? undefined,
    isHosted: true,
    namedModels: hosted.named_models,
    unlockKey: key?.from === 'pasted' ? () => secrets.unlock(key.locked, bindingTo(entry.base_url)) : undefined,
  };
}
