// Adapts an AI SDK provider's model to ours. It calls `doStream` itself: the loop, the retries and the tools are ours.
import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3FinishReason,
  LanguageModelV3Message,
  LanguageModelV3StreamPart,
} from '@ai-sdk/provider';
import type { Turn } from '../contract/task';
import { isJsonObject, type JsonObject } from '../text/json';
import {
  asCount,
  replayedArguments,
  type Message,
  type Model,
  type ModelCall,
  type Thought,
  type TurnPart,
} from './model';
import { ProviderError, wordsOf } from './provider-error';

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
  }));
  const thoughts = message.calls
    .flatMap((call) => call.thoughts ?? [])
    .map(({ text, seal = {} }) => ({ type: 'reasoning' as const, text, providerOptions: { anthropic: seal } }));
  return { role: 'assistant', content: [...thoughts, ...(message.text.trim() ? [text] : []), ...calls] };
}

/** Gathers the reasoning that Anthropic signs, which must go back unchanged with the calls that follow it. */
class SealedThoughts {
  private readonly blocks = new Map<string, Thought>();

  hear(part: LanguageModelV3StreamPart): void {
    if (part.type !== 'reasoning-start' && part.type !== 'reasoning-delta') return;
    const { text = '', seal } = this.blocks.get(part.id) ?? {};
    this.blocks.set(part.id, {
      text: part.type === 'reasoning-delta' ? text + part.delta : text,
      seal: (part.providerMetadata?.anthropic as JsonObject | undefined) ?? seal,
    });
  }

  attachTo(call: ModelCall): ModelCall {
    const thoughts = [...this.blocks.values()].filter(({ seal }) => seal);
    this.blocks.clear();
    return thoughts.length ? { ...call, thoughts } : call;
  }
}

/** Anthropic reports that it is overloaded inside a stream too, where its 529 can no longer be sent. */
const streamError = (error: unknown) =>
  new ProviderError(wordsOf(error), isJsonObject(error) && error.type === 'overloaded_error' ? { status: 529 } : {});

function finishOf({ unified, raw }: LanguageModelV3FinishReason, hasCalls: boolean): Turn['finish'] {
  if (unified === 'length') return 'length';
  if (unified === 'content-filter') return 'filtered';
  // A turn that paused, or whose announced call never came, is no answer.
  if (unified === 'tool-calls') return hasCalls ? 'stop' : 'other';
  return unified === 'stop' && raw !== 'pause_turn' ? 'stop' : 'other';
}

function toTurnPart(part: LanguageModelV3StreamPart, hasCalls: boolean): TurnPart | null {
  switch (part.type) {
    case 'text-delta':
      return { type: 'text', text: part.delta };
    case 'reasoning-delta':
      return { type: 'reasoning', text: part.delta };
    case 'tool-input-delta':
      return { type: 'progress', text: part.delta };
    case 'tool-call':
      return { type: 'call', call: { id: part.toolCallId, name: part.toolName, arguments: part.input } };
    case 'finish': {
      const usage = {
        input_tokens: asCount(part.usage.inputTokens.total),
        output_tokens: asCount(part.usage.outputTokens.total),
      };
      return { type: 'finish', finish: finishOf(part.finishReason, hasCalls), usage };
    }
    case 'error':
      // A later finish reason must not hide it.
      throw streamError(part.error);
    default:
      return null;
  }
}

export const sdkModel = (
  model: LanguageModelV3,
  settings: Pick<LanguageModelV3CallOptions, 'maxOutputTokens'> = {},
): Model => ({
  async *stream({ system, messages, tools, options }, signal) {
    const { stream } = await model.doStream({
      ...settings,
      prompt: [{ role: 'system', content: system }, ...messages.map(toSdkMessage)],
      tools: tools.map((tool) => ({ type: 'function', ...tool })),
      temperature: options.temperature,
      topP: options.top_p,
      seed: options.seed,
      abortSignal: signal,
    });
    const thoughts = new SealedThoughts();
    let hasCalls = false;
    for await (const sdkPart of stream) {
      hasCalls ||= sdkPart.type === 'tool-call';
      thoughts.hear(sdkPart);
      const part = toTurnPart(sdkPart, hasCalls);
      if (part) yield part.type === 'call' ? { ...part, call: thoughts.attachTo(part.call) } : part;
    }
  },
});
