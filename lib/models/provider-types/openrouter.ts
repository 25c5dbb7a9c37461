import { connectionOf } from '../sdk/connection';
import { sdkModel } from '../sdk/model';
import { bearerKey, USUAL_LISTING, type ProviderDescriptor } from './descriptor';

export const openrouter: ProviderDescriptor = {
  name: 'OpenRouter',
  defaultUrl: 'https://openrouter.ai/api/v1',
  defaultKeyVariable: 'OPENROUTER_API_KEY',
  keyHeaders: bearerKey,
  listing: USUAL_LISTING,
  async speak(channel) {
    const { createOpenRouter } = await import('@openrouter/ai-sdk-provider');
    return sdkModel(createOpenRouter({ ...connectionOf(channel), compatibility: 'strict' }).chat(channel.model), {
      optionsFor: (effort) => effort && { openrouter: { reasoning: { effort } } },
    });
  },
};
