import { z } from 'zod';
import { modelNameSchema } from './task-options';

/** The names that the API publishes. The compiler holds lib/models/provider-types/registry.ts to them. */
export const providerTypeSchema = z.enum([
  'ollama',
  'openai-compatible',
  'openai',
  'anthropic',
  'azure',
  'google',
  'mistral',
  'deepseek',
  'openrouter',
]);
export type ProviderType = z.infer<typeof providerTypeSchema>;

export const portSchema = z.int().min(1).max(65_535);
export const contextTokensSchema = z.int().min(256);

/** Whether a model or a tool server is on this computer. */
export interface Locality {
  local: boolean;
  /** Completes "local, because…" or "remote, because…". */
  why: string;
}

export const describeLeak = (name: string, { why }: Locality): string =>
  `The task is local_only, but ${name} is remote: ${why}. Nothing was sent. Choose a local one.`;

const locality = { local: z.boolean(), why: z.string().describe('Completes “local, because…” or “remote, because…”.') };

const offeredModelSchema = z.object({ id: z.string(), provider: z.string(), ...locality });
export type OfferedModel = z.infer<typeof offeredModelSchema>;

const providerStateSchema = z.object({
  id: z.string(),
  type: providerTypeSchema,
  base_url: z.string(),
  ...locality,
  added: z.boolean().describe('It is stored in the database, not in the configuration, and can be removed.'),
  context_tokens: z.int().nullable(),
  reachable: z.boolean().describe('It answered with its models just now.'),
  problem: z.string().nullable().describe('Why it did not, and what to do.'),
  warning: z.string().nullable().describe('What is amiss although it answers, such as an old version.'),
});
export type ProviderState = z.infer<typeof providerStateSchema>;

export const modelListSchema = z.object({
  models: z.array(offeredModelSchema),
  providers: z.array(providerStateSchema),
  default_model: z.string().describe('The model of a task that names none.'),
  default_is_configured: z.boolean().describe('The configuration names it, so it cannot be changed here.'),
});
export type ModelList = z.infer<typeof modelListSchema>;

const foundServerSchema = z.object({
  port: portSchema,
  type: providerTypeSchema,
  name: z.string(),
  models: z.array(z.string()),
  provider: z.string().nullable().describe('The provider that already stands for this server.'),
});
export type FoundServer = z.infer<typeof foundServerSchema>;

export const discoverySchema = z.object({
  ports: z.array(portSchema).describe('The loopback ports that were tried.'),
  servers: z.array(foundServerSchema),
});
export type Discovery = z.infer<typeof discoverySchema>;

export const newProviderSchema = z.strictObject({ port: portSchema });
export const providerChangeSchema = z.strictObject({
  context_tokens: contextTokensSchema.nullable().describe('Null leaves it to Ollama.'),
});
export const defaultModelSchema = z.strictObject({ model: modelNameSchema });
