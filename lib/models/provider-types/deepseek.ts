import type { ReasoningEffort } from '../../contract/task-options';
import { connectionOf } from '../sdk/connection';
import { sdkModel } from '../sdk/model';
import { bearerKey, USUAL_LISTING, type ProviderDescriptor } from './descriptor';

/** The SDK maps the levels between low, high and max. */
const thinkingFor = (effort: ReasoningEffort) =>
  effort === 'none'
    ? { thinking: { type: 'disabled' } }
    : { thinking: { type: 'enabled' }, reasoningEffort: effort === 'minimal' ? 'low' : effort };

export const deepseek: ProviderDescriptor = {
  name: 'DeepSeek',
  defaultUrl: 'https://api.deepseek.com',
  defaultKeyVariable: 'DEEPSEEK_API_KEY',
  keyHeaders: bearerKey,
  listing: USUAL_LISTING,
  async speak(channel) {
    const { createDeepSeek } = await import('@ai-sdk/deepseek');
    return sdkModel(createDeepSeek(connectionOf(channel))(channel.model), {
      optionsFor: (effort) => effort && { deepseek: thinkingFor(effort) },
    });
  },
};
