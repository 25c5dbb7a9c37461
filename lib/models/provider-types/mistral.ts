import { connectionOf } from '../sdk/connection';
import { sdkModel } from '../sdk/model';
import { bearerKey, USUAL_LISTING, type ProviderDescriptor } from './descriptor';

export const mistral: ProviderDescriptor = {
  name: 'Mistral',
  defaultUrl: 'https://api.mistral.ai/v1',
  defaultKeyVariable: 'MISTRAL_API_KEY',
  keyHeaders: bearerKey,
  listing: USUAL_LISTING,
  async speak(channel) {
    const { createMistral } = await import('@ai-sdk/mistral');
    return sdkModel(createMistral(connectionOf(channel))(channel.model), {
      needsShortIds: true,
      optionsFor: (effort) => effort && { mistral: { reasoningEffort: effort === 'none' ? 'none' : 'high' } },
    });
  },
};
