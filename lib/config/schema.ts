import { z } from 'zod';
import { contextTokensSchema, portSchema, providerTypeSchema } from '../contract/models';
import { budgetSchema, modelNameSchema } from '../contract/request';

export const httpUrl = z
  .url({ protocol: /^https?$/, error: 'This must be an http or https address.', abort: true })
  .refine((url) => !new URL(url).username && !new URL(url).password, 'An address cannot hold a name or password.');

const DEFAULT_URLS = {
  ollama: 'http://127.0.0.1:11434',
  'openai-compatible': undefined,
  openai: 'https://api.openai.com/v1',
  anthropic: 'https://api.anthropic.com/v1',
};
const DEFAULT_KEY_VARIABLES: Record<string, string> = { openai: 'OPENAI_API_KEY', anthropic: 'ANTHROPIC_API_KEY' };

export const providerSchema = z
  .strictObject({
    id: z
      .string()
      .regex(/^[\w.-]{1,64}$/, 'An id is made of letters, digits, dots, hyphens and underscores.')
      .refine((id) => id !== 'builtin', 'The id builtin is taken.'),
    type: providerTypeSchema,
    base_url: httpUrl.optional(),
    api_key_env: z
      .string()
      .regex(/^[A-Za-z_]\w*$/, 'This must be the name of an environment variable, not the key.')
      .optional(),
    local: z.boolean().optional(),
    context_tokens: contextTokensSchema.optional(),
  })
  .transform((provider, context) => {
    const url = provider.base_url ?? DEFAULT_URLS[provider.type];
    if (!url) context.addIssue({ code: 'custom', path: ['base_url'], message: 'This is required.' });
    const api_key_env = provider.api_key_env ?? DEFAULT_KEY_VARIABLES[provider.type];
    // Other clients reach Ollama under /v1, so people write that here too; its own API is beside it.
    const ending = provider.type === 'ollama' ? /(?:\/v1|\/api)?\/*$/ : /\/+$/;
    return { ...provider, base_url: url?.replace(ending, '') ?? '', api_key_env };
  });
export type ProviderConfig = z.infer<typeof providerSchema>;

const strings = z.record(z.string(), z.string());

const mcpServerSchema = z
  .strictObject({
    type: z.enum(['stdio', 'http', 'streamable-http']).optional(),
    command: z.string().min(1).optional(),
    args: z.array(z.string()).optional(),
    env: strings.optional(),
    cwd: z.string().optional(),
    url: httpUrl.optional(),
    headers: strings.optional(),
    local: z.boolean().optional(),
    timeout_seconds: z.number().positive().max(86_400).default(60),
  })
  .refine(
    ({ command, args, env, cwd, url, headers }) => (url ? !(command ?? args ?? env ?? cwd) : command && !headers),
    'A server has either command, args and env, or url and headers.',
  );
export type McpServerConfig = z.infer<typeof mcpServerSchema> & {
  /** What its entry took from the environment, which may be keys. */
  variables?: string[];
};

const { max_iterations, timeout_seconds, max_tokens } = budgetSchema.shape;

/** Those of Ollama, llama.cpp and LM Studio. */
const USUAL_PORTS = [11434, 8080, 1234];

export const configSchema = z
  .strictObject({
    providers: z.array(providerSchema).default([]),
    default_model: modelNameSchema.optional(),
    discovery_ports: z.array(portSchema).max(32).default(USUAL_PORTS),
    mcpServers: z.record(z.string(), mcpServerSchema).default({}),
    limits: z
      .strictObject({
        max_iterations: max_iterations.default(12),
        timeout_seconds: timeout_seconds.default(300),
        max_tokens: max_tokens.default(200_000),
      })
      .prefault({}),
    concurrency: z.int().min(1).max(1000).default(4),
  })
  .superRefine(({ providers, default_model, mcpServers }, context) => {
    const refuse = (path: PropertyKey[], message: string) => context.addIssue({ code: 'custom', path, message });
    const ids = providers.map(({ id }) => id);
    ids.forEach(
      (id, index) => ids.indexOf(id) < index && refuse(['providers', index, 'id'], 'Two providers have this id.'),
    );
    const provider = default_model?.split('/')[0];
    if (provider === 'builtin' ? default_model !== 'builtin/rules' : provider && !ids.includes(provider)) {
      refuse(['default_model'], 'This names no configured provider.');
    }
    // A tool is named server__tool, so a server's name must leave no doubt where it ends.
    for (const name of Object.keys(mcpServers).filter((key) => !/^[A-Za-z\d.-]+(?:_[A-Za-z\d.-]+)*$/.test(key))) {
      refuse(
        ['mcpServers', name],
        'A name is made of letters, digits, dots, hyphens and single underscores between them.',
      );
    }
  });
export type Config = z.infer<typeof configSchema>;
