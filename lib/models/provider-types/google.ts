import { z } from 'zod';
import type { ReasoningEffort } from '../../contract/task-options';
import { THINKING_TOKENS, THREE_LEVELS } from '../effort';
import { connectionOf } from '../sdk/connection';
import { sdkModel } from '../sdk/model';
import type { ProviderDescriptor } from './descriptor';

const entrySchema = z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).optional() });

const listSchema = z
  .object({ models: z.array(entrySchema) })
  .transform(({ models }) =>
    models
      .filter(({ supportedGenerationMethods: methods }) => methods?.includes('generateContent') ?? true)
      .map(({ name }) => ({ name: name.replace(/^models\//, '') })),
  );

/** Gemini 2 takes a number of tokens. Later ones take a level, and cannot stop thinking. */
function thinkingFor(model: string, effort: ReasoningEffort) {
  const takesTokens = /gemini-2\b/.test(model);
  if (effort === 'none') return takesTokens ? { thinkingBudget: 0 } : { thinkingLevel: 'minimal' };
  const thinkingLevel = effort === 'minimal' ? effort : THREE_LEVELS[effort];
  return { includeThoughts: true, ...(takesTokens ? { thinkingBudget: THINKING_TOKENS[effort] } : { thinkingLevel }) };
}

export const google: ProviderDescriptor = {
  name: 'Google Gemini',
  defaultUrl: 'https://generativelanguage.googleapis.com/v1beta',
  defaultKeyVariable: 'GEMINI_API_KEY',
  keyHeaders: (key) => ({ 'x-goog-api-key': key }),
  listing: { path: '/models?pageSize=1000', reply: listSchema },
  async speak(channel) {
    const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
    // The name becomes a piece of the path, and must not lead out of it.
    const [, folder = 'models', name = ''] = /^(?:(models|tunedModels)\/)?(.*)$/s.exec(channel.model)!;
    const id = folder === 'models' ? encodeURIComponent(name) : `${folder}/${encodeURIComponent(name)}`;
    return sdkModel(createGoogleGenerativeAI(connectionOf(channel))(id), {
      optionsFor: (effort) => effort && { google: { thinkingConfig: thinkingFor(name, effort) } },
    });
  },
};
