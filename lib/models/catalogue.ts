// What providers say that they offer.
import { z } from 'zod';
import type { Environment } from '../config/config-file';
import type { ProviderConfig } from '../config/schema';
import { Halt } from '../contract/endings';
import type { Locality, ProviderType } from '../contract/models';
import { withKey } from './keys';
import { modelLocality } from './locality';
import { describeProviderError, ProviderError } from './provider-error';
import { inquire } from './transport';

export const PATIENCE_SECONDS = 3;

export interface Listed extends Locality {
  name: string;
  owner?: string;
}

export type Catalogue = { models: Listed[]; problem: null } | { models: []; problem: string };

const LIST_PATHS: Record<ProviderType, string> = {
  ollama: '/api/tags',
  'openai-compatible': '/models',
  openai: '/models',
  anthropic: '/models?limit=1000',
};

const ollamaList = z
  // Some builds of llama.cpp answer Ollama's path too, with both lists, but do not have its chat API.
  .object({ models: z.array(z.looseObject({ name: z.string() })).nullable(), data: z.never().optional() })
  .transform(({ models }) => (models ?? []).map((entry) => ({ name: entry.name, owner: undefined, entry })));

const entries = z.array(z.object({ id: z.string(), owned_by: z.string().optional().catch(undefined) }));
const usualList = z
  .union([entries, z.object({ data: entries.nullable() }).transform(({ data }) => data ?? [])])
  .transform((list) => list.map(({ id, owned_by }) => ({ name: id, owner: owned_by, entry: undefined })));

const NO_LIST = 'The server answered, but not with a list of models. Check the provider’s type and base_url.';

function problemIn(error: unknown, timeout: AbortSignal): string {
  if (error instanceof Halt) return error.message;
  if (error instanceof ProviderError) return error.facts.status === 404 ? NO_LIST : describeProviderError(error);
  if (!timeout.aborted) throw error;
  return `The server did not answer in ${PATIENCE_SECONDS} seconds. Check that it is running and that base_url is right.`;
}

/** A provider that fails gives its problem, so that it hides no other's models. */
export async function catalogueOf(provider: ProviderConfig, env: Environment): Promise<Catalogue> {
  const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  try {
    const reply = await inquire(withKey(provider, env), LIST_PATHS[provider.type], timeout);
    const { data } = (provider.type === 'ollama' ? ollamaList : usualList).safeParse(reply);
    if (!data) return { models: [], problem: NO_LIST };
    const models = data.map(({ name, owner, entry }) => ({ name, owner, ...modelLocality(provider, name, entry) }));
    return { models: [...new Map(models.map((model) => [model.name, model])).values()], problem: null };
  } catch (error) {
    return { models: [], problem: problemIn(error, timeout) };
  }
}
