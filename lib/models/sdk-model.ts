// Adapts an AI SDK provider's model to ours. It calls `doStream` itself: the loop, the retries and the tools are ours.
import type { LanguageModelV3, LanguageModelV3Message, LanguageModelV3StreamPart } from '@ai-sdk/provider';
import type { Turn } from '../contract/task';
import { isJsonObject, tryParseJson, type JsonObject } from '../text/json';
import type { Message, Model, ModelCall, TurnPart } from './model';
import { ProviderError, wordsOf } from './provider-error';
import { connectionError } from './transport';

/** Broken arguments, sent back as they came, make llama.cpp refuse every later turn. */
export function replayedArguments(call: ModelCall): JsonObject {
  const input = tryParseJson(call.arguments);
  return isJsonObject(input) ? input : {};
}

function toSdkMessage(message: Message): LanguageModelV3Message {
  const text = { type: 'text', text: message.text } as const;
  if (message.role === 'user') return { role: 'user', content: [text] };
  if (message.role === 'tool') {
    const output = { type: message.failed ? 'error-text' : 'text', value: message.text } as const;
    return {
      role: 'tool',
      content: [{ type: 'tool-result', toolCallId: message.call.id, toolName: message.call.name, output }],
    };
  }
  const calls = message.calls.map((call) => ({
    type: 'tool-call' as const,
    toolCallId: call.id,
    toolName: call.name,
    input: replayedArguments(call),
    ...(call.signature && { providerOptions: { google: { thoughtSignature: call.signature } } }),
  }));
  return { role: 'assistant', content: message.text.trim() ? [text, ...calls] : calls };
}

const FINISHES: Record<string, Turn['finish']> = {
  stop: 'stop',
  'tool-calls': 'stop',
  length: 'length',
  'content-filter': 'filtered',
};
/** What some compatible servers say in place of "stop". */
const NORMAL_ENDS = ['eos', 'eos_token', 'end_turn', 'stop_sequence', 'STOP'];

function toTurnPart(part: LanguageModelV3StreamPart): TurnPart | null {
  switch (part.type) {
    case 'text-delta':
      return { type: 'text', text: part.delta };
    case 'reasoning-delta':
      return { type: 'reasoning', text: part.delta };
    case 'tool-input-delta':
      return { type: 'progress', text: part.delta };
    case 'tool-call': {
      const signature = Object.values(part.providerMetadata ?? {})[0]?.thoughtSignature;
      const call = { id: part.toolCallId, name: part.toolName, arguments: part.input };
      return { type: 'call', call: typeof signature === 'string' ? { ...call, signature } : call };
    }
    case 'finish': {
      const { unified, raw = '' } = part.finishReason;
      const usage = {
        input_tokens: part.usage.inputTokens.total ?? null,
        output_tokens: part.usage.outputTokens.total ?? null,
      };
      return { type: 'finish', finish: FINISHES[unified] ?? (NORMAL_ENDS.includes(raw) ? 'stop' : 'other'), usage };
    }
    case 'error':
      // A later finish reason must not hide it.
      throw new ProviderError(wordsOf(part.error));
    default:
      return null;
  }
}

export const sdkModel = (model: LanguageModelV3): Model => ({
  async *stream({ system, messages, tools, options }, signal) {
    try {
      const { stream } = await model.doStream({
        prompt: [{ role: 'system', content: system }, ...messages.map(toSdkMessage)],
        tools: tools.map((tool) => ({ type: 'function', ...tool })),
        temperature: options.temperature,
        topP: options.top_p,
        seed: options.seed,
        abortSignal: signal,
      });
      for await (const sdkPart of stream) {
        const part = toTurnPart(sdkPart);
        if (part) yield part;
      }
    } catch (error) {
      throw connectionError(error, signal);
    }
  },
});
