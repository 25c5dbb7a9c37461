// All that differs between one type of provider and another, and what most of them share.
import { z } from 'zod';
import type { ProviderDefaults } from '../../config/schema';
import type { Json } from '../../text/json';
import type { Model } from '../model';
import type { Channel } from '../transport';

export interface ListedModel {
  name: string;
  owner?: string;
  /** The server passes this model's requests on to a cloud. */
  isForwarded?: boolean;
}

export interface ModelFacts {
  /** False if the reply was no description of a model, and so cannot show that it is local. */
  isDescribed: boolean;
  isForwarded: boolean;
  canChat: boolean;
  callsTools: boolean;
}

export interface ProviderDescriptor extends ProviderDefaults {
  /** As people know it. */
  name: string;
  /** Adds the path that people leave out of the address. */
  completeRoot?(root: string): string;
  keyHeaders(key: string): Record<string, string>;
  /** Where below `base_url` it lists its models, and how to read the reply. */
  listing: { path: string; reply: z.ZodType<ListedModel[]> };
  /** For a server that tells of one model by name. A `local_only` task asks it before every request. */
  inspection?: { path: string; read(reply: Json | undefined): ModelFacts };
  /** For a server that can work and still be unfit, such as an old version. It is asked with the list of models. */
  warning?: { path: string; read(reply: Json | undefined): string | null };
  /** For a type that "Find local models" looks for. */
  discovery?: {
    /** What follows the port in `base_url`. */
    path: string;
    /** The server's name, if its models tell more than the type's. */
    nameOf?(models: ListedModel[]): string;
    /** The context that an added server starts with. Without this, the type takes no `context_tokens`. */
    contextTokens?: number;
    /** What to do when it lists none. */
    howToGetModels: string;
  };
  /** The wire format. The model reaches its provider through `channel` alone. An SDK package is imported here, on first use. */
  speak(channel: Channel): Model | Promise<Model>;
}

export const bearerKey = (key: string) => ({ authorization: `Bearer ${key}` });

const entries = z.array(z.object({ id: z.string(), owned_by: z.string().optional().catch(undefined) }));
const wrappedEntries = z.object({ data: entries.nullable() }).transform(({ data }) => data ?? []);

/** OpenAI's list of models, which most others copy, with or without its wrapper. */
export const USUAL_LISTING: ProviderDescriptor['listing'] = {
  path: '/models',
  reply: z
    .union([entries, wrappedEntries])
    .transform((list) => list.map(({ id, owned_by }) => ({ name: id, owner: owned_by }))),
};
