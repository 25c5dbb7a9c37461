// The one interface behind which every provider stands: a prompt in, the pieces of one turn out.
import type { ToolDescription } from '../contract/evidence';
import type { TokenCounts, Turn } from '../contract/task';
import type { ModelOptions } from '../contract/task-options';
import { isJsonObject, keepIntegers, tryParseJson, type JsonObject } from '../text/json';

/** A piece of reasoning, with what Anthropic needs to accept it back. */
export interface Thought {
  text: string;
  signed?: JsonObject;
}

export interface ModelCall {
  id: string;
  name: string;
  /** As the model wrote them, which may be no JSON. */
  arguments: string;
  /** Gemini's thought signature, which it wants back with the call. */
  signature?: string;
  /** The reasoning that led to the call, for providers that want it back in the next turn. */
  thoughts?: Thought[];
}

export type Message =
  | { role: 'user'; text: string; isFeedback?: true }
  | { role: 'assistant'; text: string; calls: ModelCall[] }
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
  | { type: 'finish'; finish: Turn['finish']; usage: TokenCounts };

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
export const asCount = (count: unknown): number | null =>
  Number.isSafeInteger(count) && (count as number) >= 0 ? (count as number) : null;
