import type { ProviderType } from '../../contract/models';
import { anthropic } from './anthropic';
import type { ProviderDescriptor } from './descriptor';
import { ollama } from './ollama';
import { openai } from './openai';
import { openaiCompatible } from './openai-compatible';

/** A local server that answers as several types is taken for the first of them. */
export const PROVIDER_TYPES: Record<ProviderType, ProviderDescriptor> = {
  ollama,
  'openai-compatible': openaiCompatible,
  openai,
  anthropic,
};
