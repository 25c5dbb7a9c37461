// What providers say that they offer.
import type { Environment } from '../config/config-file';
import { Halt } from '../contract/endings';
import type { Locality } from '../contract/models';
import type { Provider } from './hosted';
import { withKey } from './keys';
import { modelLocality } from './locality';
import { addressField, describeProviderError, ProviderError } from './provider-error';
import type { ListedModel } from './provider-types/descriptor';
import { PROVIDER_TYPES } from './provider-types/registry';
import { inquire } from './transport';

export const PATIENCE_SECONDS = 3;

export type Listed = ListedModel & Locality;

export type Catalogue = { models: Listed[]; problem: null } | { models: []; problem: string };

const noList = ({ isHosted }: Provider) =>
  `The server answered, but not with a list of models. Check the provider’s type and ${addressField(isHosted)}.`;

function problemIn(error: unknown, provider: Provider, timeout: AbortSignal): string {
  if (error instanceof Halt) return error.message;
  if (error instanceof ProviderError)
    return error.facts.status === 404 ? noList(provider) : describeProviderError(error);
  if (!timeout.aborted) throw error;
  return `The server did not answer in ${PATIENCE_SECONDS} seconds. Check that it is running and that ${addressField(provider.isHosted)} is right.`;
}

/** A provider that fails gives its problem, so that it hides no other's models. */
export async function catalogueOf(provider: Provider, env: Environment): Promise<Catalogue> {
  const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  const { listing } = PROVIDER_TYPES[provider.type];
  try {
    const reply = await inquire(withKey(provider, env), listing.path, timeout);
    const { data } = listing.reply.safeParse(reply);
    if (!data) return { models: [], problem: noList(provider) };
    const models = data.map((model) => ({ ...model, ...modelLocality(provider, model.name, model) }));
    return { models: [...new Map(models.map((model) => [model.name, model])).values()], problem: null };
  } catch (error) {
    return { models: [], problem: problemIn(error, provider, timeout) };
  }
}
