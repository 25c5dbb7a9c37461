import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { LRUCache } from 'lru-cache';
import { asResponse, lineBatchesOf } from './body';
import type { Model } from './model';
import { sdkModel } from './sdk-model';
import type { Channel } from './transport';

interface Chunk {
  choices?: { delta?: { tool_calls?: { function?: { arguments?: unknown } }[] } }[];
}

/** Some servers send a call's arguments as an object, which the SDK's parser refuses. */
function mendLine(line: string): string {
  if (!line.startsWith('data:') || !/"arguments"\s{0,4}:\s{0,4}[{[]/.test(line)) return line;
  const chunk = JSON.parse(line.slice('data:'.length)) as Chunk;
  for (const { function: call } of chunk.choices?.[0]?.delta?.tool_calls ?? []) {
    if (call?.arguments && typeof call.arguments === 'object') call.arguments = JSON.stringify(call.arguments);
  }
  return `data: ${JSON.stringify(chunk)}`;
}

async function* mended(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const lines of lineBatchesOf(body)) yield Buffer.from(`${lines.map(mendLine).join('\n')}\n`);
}

// The SDK builds its schemas anew for each model object, so those are kept. Each request finds its task's channel by
// the task's signal, which the SDK hands on.
const sdkModels = new LRUCache<string, Model>({ max: 100 });
const channels = new WeakMap<AbortSignal, Channel>();

function sdkModelFor({ provider, model }: Channel): Model {
  const key = `${provider.base_url} ${model}`;
  if (!sdkModels.has(key)) {
    const { chatModel } = createOpenAICompatible({
      name: 'provider',
      baseURL: provider.base_url,
      includeUsage: true,
      fetch: async (url, request) =>
        asResponse(mended(await channels.get(request!.signal!)!.send(String(url), request))),
    });
    sdkModels.set(key, sdkModel(chatModel(model)));
  }
  return sdkModels.get(key)!;
}

export const openAiCompatibleModel = (channel: Channel): Model => ({
  stream(prompt, signal) {
    channels.set(signal, channel);
    return sdkModelFor(channel).stream(prompt, signal);
  },
});
