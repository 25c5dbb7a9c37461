import type { ProviderType } from '../../contract/models';
import { anthropic } from './anthropic';
import { azure } from './azure';
import { deepseek } from './deepseek';
import type { ProviderDescriptor } from './descriptor';
import { google } from './google';
import { mistral } from './mistral';
import { ollama } from './ollama';
import { openai } from './openai';
import { openaiCompatible } from './openai-compatible';
import { openrouter } from './openrouter';

/** A local server that answers as several types is taken for the first of them. */
export const PROVIDER_TYPES: Record<ProviderType, ProviderDescriptor> = {
  ollama,
  'openai-compatible': openaiCompatible,
  openai,
  anthropic,
  azure,
  google,
  mistral,
  deepseek,
  openrouter,
};
