import type { SharedV3ProviderMetadata } from '@ai-sdk/provider';
import type { Block, Replay } from '../../contract/events';
import { isJsonObject } from '../../text/json';
import type { Message, Model } from '../model';
import { asData } from '../sdk/blocks';
import { connectionOf } from '../sdk/connection';
import { sdkModel } from '../sdk/model';
import type { Channel } from '../transport';
import { bearerKey, USUAL_LISTING, type ProviderDescriptor } from './descriptor';

/** Only the turn's end has all the details of its reasoning. The blocks hold copies, or nothing. */
function replayOf(blocks: Block[], metadata: SharedV3ProviderMetadata | undefined): Replay {
  const details = metadata?.openrouter?.reasoning_details;
  if (!Array.isArray(details) || !details.length) return { blocks };
  return {
    blocks: blocks.map((block) => (block.type === 'call' ? { type: 'call' } : { type: block.type, text: block.text })),
    data: asData({ openrouter: { reasoning_details: details } }),
  };
}

function signedDetailsOf(replay: Replay | undefined) {
  const own = replay?.data?.openrouter;
  const details = isJsonObject(own) && Array.isArray(own.reasoning_details) ? own.reasoning_details : [];
  return details.some((detail) => isJsonObject(detail) && detail.signature) ? details : undefined;
}

/** The SDK leaves out reasoning whose words an earlier turn had too, but each turn needs its own signature back. */
function withSignedDetails(body: string, messages: Message[]): string {
  const request = JSON.parse(body) as { messages: { role: string; reasoning_details?: unknown }[] };
  const turns = messages.filter((message) => message.role === 'assistant');
  for (const [place, sent] of request.messages.filter(({ role }) => role === 'assistant').entries())
    sent.reasoning_details = signedDetailsOf(turns[place]?.replay) ?? sent.reasoning_details;
  return JSON.stringify(request);
}

const openrouterModel = (channel: Channel): Model => ({
  async *stream(prompt, signal) {
    const { createOpenRouter } = await import('@openrouter/ai-sdk-provider');
    const send: Channel['send'] = (url, request) =>
      channel.send(url, { ...request, body: withSignedDetails(String(request?.body), prompt.messages) });
    const sdk = createOpenRouter({ ...connectionOf({ ...channel, send }), compatibility: 'strict' });
    yield* sdkModel(sdk.chat(channel.model), {
      replayOf,
      optionsFor: (effort) => effort && { openrouter: { reasoning: { effort } } },
    }).stream(prompt, signal);
  },
});

export const openrouter: ProviderDescriptor = {
  name: 'OpenRouter',
  defaultUrl: 'https://openrouter.ai/api/v1',
  defaultKeyVariable: 'OPENROUTER_API_KEY',
  keyHeaders: bearerKey,
  listing: USUAL_LISTING,
  speak: openrouterModel,
};
