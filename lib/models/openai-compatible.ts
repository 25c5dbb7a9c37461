import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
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

function mending(): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new TextDecoder();
  let unfinished = '';
  return new TransformStream({
    transform(bytes, controller) {
      const lines = decoder.decode(bytes, { stream: true }).split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop()!;
      if (lines.length) controller.enqueue(Buffer.from(`${lines.map(mendLine).join('\n')}\n`));
    },
    flush: (controller) => controller.enqueue(Buffer.from(`${mendLine(unfinished)}\n\n`)),
  });
}

export function openAiCompatibleModel({ provider, model, send }: Channel): Model {
  const { chatModel } = createOpenAICompatible({
    name: 'provider',
    baseURL: provider.base_url,
    includeUsage: true,
    async fetch(url, request) {
      const response = await send(String(url), request);
      return new Response(response.body?.pipeThrough(mending()), { headers: response.headers });
    },
  });
  return sdkModel(chatModel(model));
}
