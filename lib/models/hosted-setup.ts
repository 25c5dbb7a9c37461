// Adding a hosted provider on the Models page, and changing one.
import type { Settings } from '../config/settings';
import { Refusal, refuseIssues } from '../contract/errors';
import {
  providerTypeSchema,
  type HostedRequest,
  type OfferedType,
  type Preview,
  type ProviderChange,
  type ProviderType,
} from '../contract/models';
import type { Secrets } from '../signing/secrets';
import { catalogueOf } from './catalogue';
import type { Choices, StoredChoices } from './choices';
import { addressOf, hostedProvider, isSelfRun, lockKey, ownAddressOf, type Hosted } from './hosted';
import { PROVIDER_TYPES } from './provider-types/registry';
import { configuredAt } from './providers';

const refuse = (path: string, message: string) => refuseIssues([{ path, message }]);

export function hostedSetup(settings: Settings, choices: StoredChoices, secrets: Secrets) {
  /** A variable that the configuration uses is spoken for: it may hold the key of a gateway, not of this service. */
  function freeVariableOf(type: ProviderType): string | null {
    const variable = PROVIDER_TYPES[type].defaultKeyVariable;
    if (!variable || !ownAddressOf(type) || !settings.env[variable]?.trim()) return null;
    return settings.providers.some(({ api_key_env }) => api_key_env === variable) ? null : variable;
  }

  /** The provider at `base_url`. It loses its key if that is another address than it had. */
  function movedTo(hosted: Hosted, base_url: string | null): Hosted {
    const own = ownAddressOf(hosted.type);
    if (!base_url && !own) throw refuse('base_url', 'This is required.');
    const address = addressOf({ ...hosted, base_url });
    const configured = configuredAt(settings, address);
    if (configured)
      throw new Refusal('conflict', `The configuration file has this address as ${configured.id}. Change it there.`);
    const key = hosted.key && address === addressOf(hosted) ? hosted.key : null;
    return { ...hosted, base_url: address === own ? null : base_url, key };
  }

  function fromRequest({ id, type, base_url, api_key, key_from_environment }: HostedRequest): Hosted {
    const context_tokens = PROVIDER_TYPES[type].discovery?.contextTokens ?? null;
    const blank = { id: id ?? type, type, base_url: null, key: null, context_tokens, named_models: [] };
    const hosted = movedTo(blank, base_url ?? null);
    if (key_from_environment) {
      if (api_key) throw refuse('api_key', 'Give either a key or key_from_environment.');
      if (hosted.base_url)
        throw refuse('base_url', 'A key from the environment goes only to its service’s own address. Paste one.');
      if (!freeVariableOf(type))
        throw refuse('key_from_environment', 'The environment has no key to offer for this type. Paste one.');
      return { ...hosted, key: { from: 'environment' } };
    }
    if (!api_key && !isSelfRun(type)) throw refuse('api_key', 'This is required.');
    return api_key ? { ...hosted, key: lockKey(api_key, hosted, secrets) } : hosted;
  }

  function freeId(hosted: Hosted, wanted: string | undefined, chosen: Choices): string {
    const taken = new Set([...settings.providers, ...chosen.added, ...chosen.hosted].map(({ id }) => id));
    if (wanted && taken.has(wanted)) throw new Refusal('conflict', `Another provider is called ${wanted}.`);
    if (wanted) return wanted;
    const twin = chosen.hosted.find(({ type, base_url }) => type === hosted.type && base_url === hosted.base_url);
    if (twin)
      throw new Refusal('conflict', `This is already the provider ${twin.id}. To add it again, give it another name.`);
    let id: string = hosted.type;
    for (let number = 2; taken.has(id); number++) id = `${hosted.type}-${number}`;
    return id;
  }

  return {
    offeredTypes: (chosen: Choices): OfferedType[] =>
      providerTypeSchema.options.map((type) => ({
        type,
        name: PROVIDER_TYPES[type].name,
        own_url: ownAddressOf(type),
        needs_key: !isSelfRun(type),
        key_variable: chosen.hosted.some((one) => one.type === type && !one.base_url) ? null : freeVariableOf(type),
      })),

    async preview(request: HostedRequest): Promise<Preview> {
      const { models, problem } = await catalogueOf(hostedProvider(fromRequest(request), secrets), settings.env);
      return { models: models.map(({ name }) => name), problem };
    },

    async add(request: HostedRequest): Promise<{ id: string }> {
      const hosted = fromRequest(request);
      let id = '';
      await choices.update((chosen) => {
        id = freeId(hosted, request.id, chosen);
        return { ...chosen, hosted: [...chosen.hosted, { ...hosted, id }] };
      });
      return { id };
    },

    changed(hosted: Hosted, { base_url, api_key, named_models, context_tokens }: ProviderChange): Hosted {
      const result = base_url === undefined ? { ...hosted } : movedTo(hosted, base_url);
      if (api_key !== undefined) result.key = api_key === null ? null : lockKey(api_key, result, secrets);
      if (named_models) result.named_models = [...new Set(named_models)];
      if (context_tokens !== undefined) result.context_tokens = context_tokens;
      return result;
    },
  };
}
