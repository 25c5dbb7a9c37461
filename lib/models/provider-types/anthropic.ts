import type { ReasoningEffort } from '../../contract/task-options';
import { THINKING_TOKENS } from '../effort';
import { connectionOf } from '../sdk/connection';
import { sdkModel } from '../sdk/model';
import { USUAL_LISTING, type ProviderDescriptor } from './descriptor';

/** The API needs a limit, and thinking counts against it. The SDK lowers it for a model that allows less. */
const MAX_OUTPUT_TOKENS = 32_000;

/** Claude up to 4.5, which has no adaptive thinking. */
const TAKES_TOKENS = /claude-(?:3|[a-z]+-4(?:-[0-5])?(?:-\d{8}|-latest)?$)/;

function thinkingFor(model: string, effort: ReasoningEffort) {
  if (effort === 'none') return { thinking: { type: 'disabled' } };
  if (TAKES_TOKENS.test(model)) return { thinking: { type: 'enabled', budgetTokens: THINKING_TOKENS[effort] } };
  return { thinking: { type: 'adaptive' }, effort: effort === 'minimal' ? 'low' : effort };
}

export const anthropic: ProviderDescriptor = {
  name: 'Anthropic',
  defaultUrl: 'https://api.anthropic.com/v1',
  defaultKeyVariable: 'ANTHROPIC_API_KEY',
  keyHeaders: (key) => ({ 'x-api-key': key, 'anthropic-version': '2023-06-01' }),
  listing: { ...USUAL_LISTING, path: '/models?limit=1000' },
  async speak(channel) {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    return sdkModel(createAnthropic(connectionOf(channel))(channel.model), {
      maxOutputTokens: MAX_OUTPUT_TOKENS,
      optionsFor: (effort) => effort && { anthropic: thinkingFor(channel.model, effort) },
    });
  },
};
