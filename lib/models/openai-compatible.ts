import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { LRUCache } from 'lru-cache';
import { isJsonObject, keepIntegers, tryParseJson } from '../text/json';
import { asResponse, lineBatchesOf } from './body';
import type { Model } from './model';
import { ProviderError, wordsOf } from './provider-error';
import { sdkModel } from './sdk-model';
import type { Channel } from './transport';

interface Chunk {
  choices?: { delta?: { tool_calls?: { function?: { arguments?: unknown } }[] } }[];
}

/** Some servers send a call's arguments as an object, which the SDK's parser refuses. */
function withArgumentsAsText(line: string): string {
  if (!line.startsWith('data:') || !/"arguments"\s{0,4}:\s{0,4}[{[]/.test(line)) return line;
  const chunk = tryParseJson(line.slice('data:'.length), keepIntegers) as Chunk | undefined;
  for (const { function: call } of chunk?.choices?.[0]?.delta?.tool_calls ?? []) {
    if (call?.arguments && typeof call.arguments === 'object') call.arguments = JSON.stringify(call.arguments);
  }
  return chunk ? `data: ${JSON.stringify(chunk)}` : line;
}

/** Some servers answer a wrong address with 200 and an error, which the SDK skips since it is no event. */
function refuseBareError(line: string): void {
  const body = line.startsWith('{') ? tryParseJson(line) : undefined;
  if (isJsonObject(body) && body.error) throw new ProviderError(wordsOf(body));
}

const FINISH = /"finish_reason"\s{0,4}:\s{0,4}"(\w+)"/;

async function* mended(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let wasCutShort = false;
  function mend(line: string): string {
    refuseBareError(line);
    // The SDK keeps the last finish reason, and a closing "stop" must not hide that the answer was cut.
    if (wasCutShort) return line.replace(FINISH, '"finish_reason":null');
    wasCutShort = /^(?:length|content_filter)$/.test(FINISH.exec(line)?.[1] ?? '');
    return withArgumentsAsText(line);
  }
  for await (const lines of lineBatchesOf(body)) yield Buffer.from(`${lines.map(mend).join('\n')}\n`);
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
