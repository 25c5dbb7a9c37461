import { asResponse } from '../body';
import type { Model } from '../model';
import { sdkModel } from '../sdk-model';
import type { Channel } from '../transport';
import { USUAL_LISTING, type ProviderDescriptor } from './descriptor';

/** The API needs a limit, and thinking counts against it. The SDK lowers it for a model that allows less. */
const MAX_OUTPUT_TOKENS = 32_000;

/** The SDK leaves out what a Claude model would refuse: a seed, top_p beside a temperature, or either of the two. */
async function anthropicModel({ provider, model, send }: Channel): Promise<Model> {
  // It is large, and most installations never use it.
  const { createAnthropic } = await import('@ai-sdk/anthropic');
  const sdk = createAnthropic({
    baseURL: provider.base_url,
    // The channel sets the key. Without one here, the SDK would look in the environment.
    apiKey: 'unused',
    fetch: (url, request) => send(String(url), request).then(asResponse),
  });
  return sdkModel(sdk(model), { maxOutputTokens: MAX_OUTPUT_TOKENS });
}

export const anthropic: ProviderDescriptor = {
  name: 'Anthropic',
  defaultUrl: 'https://api.anthropic.com/v1',
  defaultKeyVariable: 'ANTHROPIC_API_KEY',
  keyHeaders: (key) => ({ 'x-api-key': key, 'anthropic-version': '2023-06-01' }),
  listing: { ...USUAL_LISTING, path: '/models?limit=1000' },
  speak: anthropicModel,
};
