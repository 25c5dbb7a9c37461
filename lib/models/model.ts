// The one interface behind which every provider stands: a prompt in, the pieces of one turn out.
import type { Replay } from '../contract/events';
import type { ToolDescription } from '../contract/evidence';
import type { TokenCounts, Turn } from '../contract/task';
import type { ModelOptions } from '../contract/task-options';
import { isJsonObject, keepIntegers, tryParseJson, type JsonObject } from '../text/json';

export interface ModelCall {
  id: string;
  name: string;
  /** As the model wrote them, which may be no JSON. */
  arguments: string;
}

export interface AssistantMessage {
  role: 'assistant';
  text: string;
  calls: ModelCall[];
  replay?: Replay;
}

export type Message =
  | { role: 'user'; text: string; isFeedback?: true }
  | AssistantMessage
  | { role: 'tool'; call: ModelCall; text: string; failed: boolean };

export interface Prompt {
  system: string;
  messages: Message[];
  tools: ToolDescription[];
  options: ModelOptions;
}

export type TurnPiece =
  | { type: 'text' | 'reasoning'; text: string }
  /** A call's arguments as they are written. They count against the budget before the call is whole. */
  | { type: 'progress'; text: string }
  | { type: 'call'; call: ModelCall }
  /** The text says that the task is beyond this model. Only `builtin/rules` can know that. */
  | { type: 'decline' }
  | { type: 'finish'; finish: Turn['finish']; usage: TokenCounts; replay?: Replay };

export interface Model {
  /** Throws a ProviderError when the provider refuses or breaks off. */
  stream(prompt: Prompt, signal: AbortSignal): AsyncIterable<TurnPiece>;
}

/** Broken arguments, sent back as they came, make llama.cpp refuse every later turn. */
export function replayedArguments(call: ModelCall): JsonObject {
  const input = tryParseJson(call.arguments, keepIntegers);
  return isJsonObject(input) ? input : {};
}

/** Some servers report -1 for a count that they do not have, which must not add to the budget. */
const asCount = (count: unknown): number | null =>
  Number.isSafeInteger(count) && (count as number) >= 0 ? (count as number) : null;

/** Some servers count a model's thinking only in the total. */
export function countsOf(reportedInput: unknown, reportedOutput: unknown, reportedTotal: unknown): TokenCounts {
  const input = asCount(reportedInput);
  const output = asCount(reportedOutput);
  const total = asCount(reportedTotal) ?? 0;
  if (total <= (input ?? 0) + (output ?? 0)) return { input_tokens: input, output_tokens: output };
  if (input === null && output !== null) return { input_tokens: total - output, output_tokens: output };
  return { input_tokens: input, output_tokens: total - (input ?? 0) };
}

/** The reasoning that goes back with a turn. */
export const replayedReasoning = ({ replay }: AssistantMessage): string =>
  replay?.blocks.map((block) => (block.type === 'reasoning' ? block.text : '')).join('') ?? '';
