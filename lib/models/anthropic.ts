import { asResponse } from './body';
import type { Model } from './model';
import { sdkModel } from './sdk-model';
import type { Channel } from './transport';

/** The API needs a limit, and thinking counts against it. The SDK lowers it for a model that allows less. */
const MAX_OUTPUT_TOKENS = 32_000;

/** The SDK leaves out what a Claude model would refuse: a seed, top_p beside a temperature, or either of the two. */
export async function anthropicModel({ provider, model, send }: Channel): Promise<Model> {
  // It is large, and most installations never use it.
  const { createAnthropic } = await import('@ai-sdk/anthropic');
  const anthropic = createAnthropic({
    baseURL: provider.base_url,
    // The channel sets the key. Without one here, the SDK would look in the environment.
    apiKey: 'unused',
    fetch: (url, request) => send(String(url), request).then(asResponse),
  });
  return sdkModel(anthropic(model), { maxOutputTokens: MAX_OUTPUT_TOKENS });
}
