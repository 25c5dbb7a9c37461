// Adapts an AI SDK provider's model to ours. It calls `doStream` itself: the loop, the retries and the tools are ours.
import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3FinishReason,
  LanguageModelV3StreamPart,
  SharedV3ProviderMetadata,
  SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import type { Block, Replay } from '../../contract/events';
import type { Turn } from '../../contract/task';
import type { ReasoningEffort } from '../../contract/task-options';
import { isJsonObject } from '../../text/json';
import { withShortIds } from '../call-ids';
import { errorIn } from '../error-reply';
import { countsOf, type Model, type Prompt, type TurnPiece } from '../model';
import { Blocks } from './blocks';
import { toSdkMessages } from './prompt';

/** What a provider needs beyond what its package does by itself. */
export interface Dialect {
  optionsFor(effort: ReasoningEffort | undefined): SharedV3ProviderOptions | undefined;
  /** What goes back in later requests, if that is not just the blocks. `metadata` came with the turn's end. */
  replayOf?(blocks: Block[], metadata: SharedV3ProviderMetadata | undefined): Replay;
  maxOutputTokens?: number;
  strictTools?: boolean;
  needsShortIds?: boolean;
  /** A whole turn has no finish reason. For the others, that means a stream that was cut. */
  endsWithoutReason?: boolean;
}

const callOptionsOf = ({ system, messages, tools, options }: Prompt, dialect: Dialect): LanguageModelV3CallOptions => ({
  prompt: [
    { role: 'system', content: system },
    ...toSdkMessages(dialect.needsShortIds ? withShortIds(messages) : messages),
  ],
  tools: tools.map((tool) => ({ type: 'function', ...tool, strict: dialect.strictTools })),
  temperature: options.temperature,
  topP: options.top_p,
  seed: options.seed,
  maxOutputTokens: dialect.maxOutputTokens,
  providerOptions: dialect.optionsFor(options.reasoning_effort),
  // Some packages keep only the words of an error in the stream, and drop its code.
  includeRawChunks: true,
});

const NORMAL_END = /^(?:stop|end_turn|stop_sequence|tool_use|tool_calls|function_call)$/i;

function finishOf({ unified, raw }: LanguageModelV3FinishReason, turn: Blocks, dialect: Dialect): Turn['finish'] {
  if (unified === 'length') return 'length';
  if (unified === 'content-filter') return 'filtered';
  // Packages call any turn with calls finished, also one that paused, failed or was cut.
  const isNormal = raw ? NORMAL_END.test(raw) : dialect.endsWithoutReason;
  if (!isNormal || turn.hasUnfinishedCall) return 'other';
  return unified === 'stop' || (unified === 'tool-calls' && turn.calls.length) ? 'stop' : 'other';
}

/** A later finish reason must not hide an error. */
function refuseError(chunk: LanguageModelV3StreamPart): void {
  if (chunk.type === 'error') throw chunk.error instanceof Error ? chunk.error : errorIn(chunk.error);
  if (chunk.type === 'raw' && isJsonObject(chunk.rawValue) && chunk.rawValue.error) throw errorIn(chunk.rawValue);
}

async function* piecesOf(
  stream: AsyncIterable<LanguageModelV3StreamPart>,
  dialect: Dialect,
): AsyncGenerator<TurnPiece> {
  const turn = new Blocks();
  for await (const chunk of stream) {
    refuseError(chunk);
    turn.hear(chunk);
    if (chunk.type === 'text-delta') yield { type: 'text', text: chunk.delta };
    if (chunk.type === 'reasoning-delta') yield { type: 'reasoning', text: chunk.delta };
    if (chunk.type === 'tool-input-delta') yield { type: 'progress', text: chunk.delta };
    if (chunk.type !== 'finish') continue;
    for (const call of turn.calls) yield { type: 'call', call };
    const { inputTokens, outputTokens, raw } = chunk.usage;
    yield {
      type: 'finish',
      finish: finishOf(chunk.finishReason, turn, dialect),
      usage: countsOf(inputTokens.total, outputTokens.total, raw?.total_tokens),
      replay: dialect.replayOf?.(turn.blocks, chunk.providerMetadata) ?? { blocks: turn.blocks },
    };
  }
}

export const sdkModel = (model: LanguageModelV3, dialect: Dialect): Model => ({
  async *stream(prompt, abortSignal) {
    const { stream } = await model.doStream({ ...callOptionsOf(prompt, dialect), abortSignal });
    yield* piecesOf(stream, dialect);
  },
});
