// A provider and its models, as the Models page shows them.
import type { Settings } from '../config/settings';
import type { OfferedModel, ProviderState } from '../contract/models';
import { catalogueOf } from './catalogue';
import type { Provider } from './hosted';
import { modelLocality, providerLocality } from './locality';
import { PROVIDER_TYPES } from './provider-types/registry';
import { warningOf } from './warning';

const NAME_ONE = 'Type the name of a model to use it.';

export async function overviewOf(provider: Provider, settings: Settings) {
  const { id, type, base_url, namedModels = [] } = provider;
  const { discovery } = PROVIDER_TYPES[type];
  const [{ models: listed, problem }, warning] = await Promise.all([
    catalogueOf(provider, settings.env),
    warningOf(provider, settings.env),
  ]);
  const named = namedModels
    .filter((name) => !listed.some((model) => model.name === name))
    .map((name) => ({ name, ...modelLocality(provider, name) }));
  const models = [...named, ...listed].map(({ name, local, why }): OfferedModel => ({
    id: `${id}/${name}`,
    provider: id,
    local,
    why,
  }));
  const state: ProviderState = {
    id,
    type,
    base_url,
    ...providerLocality(provider),
    added: !settings.providers.includes(provider),
    hosted: Boolean(provider.isHosted),
    key_is_stored: Boolean(provider.unlockKey),
    key_variable: provider.api_key_env ?? null,
    named_models: namedModels,
    takes_context: Boolean(discovery?.contextTokens),
    context_tokens: provider.context_tokens ?? null,
    reachable: !problem,
    problem,
    warning,
    advice: problem || models.length ? null : (discovery?.howToGetModels ?? NAME_ONE),
  };
  return { state, models };
}
