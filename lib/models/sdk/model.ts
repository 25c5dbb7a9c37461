// Adapts an AI SDK provider's model to ours. It calls `doStream` itself: the loop, the retries and the tools are ours.
import type {
  LanguageModelV3,
  SharedV3ProviderOptions,
  LanguageModelV3FinishReason,
  LanguageModelV3Message,
  LanguageModelV3StreamPart,
} from '@ai-sdk/provider';
import type { Turn } from '../../contract/task';
import type { ReasoningEffort } from '../../contract/task-options';
import { isJsonObject, type JsonObject } from '../../text/json';
import {
  asCount,
  replayedArguments,
  type Message,
  type Model,
  type ModelCall,
  type Thought,
  type TurnPiece,
} from '../model';
import { ProviderError, wordsOf } from '../provider-error';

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
    .map(({ text, signed = {} }) => ({ type: 'reasoning' as const, text, providerOptions: { anthropic: signed } }));
  return { role: 'assistant', content: [...thoughts, ...(message.text.trim() ? [text] : []), ...calls] };
}

/** Gathers the reasoning that Anthropic signs, which must go back unchanged with the calls that follow it. */
class SignedThoughts {
  private readonly blocks = new Map<string, Thought>();

  hear(chunk: LanguageModelV3StreamPart): void {
    if (chunk.type !== 'reasoning-start' && chunk.type !== 'reasoning-delta') return;
    const { text = '', signed } = this.blocks.get(chunk.id) ?? {};
    this.blocks.set(chunk.id, {
      text: chunk.type === 'reasoning-delta' ? text + chunk.delta : text,
      signed: (chunk.providerMetadata?.anthropic as JsonObject | undefined) ?? signed,
    });
  }

  attachTo(call: ModelCall): ModelCall {
    const thoughts = [...this.blocks.values()].filter(({ signed }) => signed);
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

function toTurnPiece(chunk: LanguageModelV3StreamPart, hasCalls: boolean): TurnPiece | null {
  switch (chunk.type) {
    case 'text-delta':
      return { type: 'text', text: chunk.delta };
    case 'reasoning-delta':
      return { type: 'reasoning', text: chunk.delta };
    case 'tool-input-delta':
      return { type: 'progress', text: chunk.delta };
    case 'tool-call':
      return { type: 'call', call: { id: chunk.toolCallId, name: chunk.toolName, arguments: chunk.input } };
    case 'finish': {
      const usage = {
        input_tokens: asCount(chunk.usage.inputTokens.total),
        output_tokens: asCount(chunk.usage.outputTokens.total),
      };
      return { type: 'finish', finish: finishOf(chunk.finishReason, hasCalls), usage };
    }
    case 'error':
      // A later finish reason must not hide it.
      throw streamError(chunk.error);
    default:
      return null;
  }
}

export interface Dialect {
  optionsFor(effort: ReasoningEffort | undefined): SharedV3ProviderOptions | undefined;
  maxOutputTokens?: number;
  strictTools?: boolean;
  needsShortIds?: boolean;
  endsWithoutReason?: boolean;
}

export const sdkModel = (model: LanguageModelV3, dialect: Dialect): Model => ({
  async *stream({ system, messages, tools, options }, signal) {
    const { stream } = await model.doStream({
      maxOutputTokens: dialect.maxOutputTokens,
      providerOptions: dialect.optionsFor(undefined),
      prompt: [{ role: 'system', content: system }, ...messages.map(toSdkMessage)],
      tools: tools.map((tool) => ({ type: 'function', ...tool })),
      temperature: options.temperature,
      topP: options.top_p,
      seed: options.seed,
      abortSignal: signal,
    });
    const thoughts = new SignedThoughts();
    let hasCalls = false;
    for await (const chunk of stream) {
      hasCalls ||= chunk.type === 'tool-call';
      thoughts.hear(chunk);
      const piece = toTurnPiece(chunk, hasCalls);
      if (piece) yield piece.type === 'call' ? { ...piece, call: thoughts.attachTo(piece.call) } : piece;
    }
  },
});
