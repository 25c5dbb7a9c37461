// `reasoning_effort` for providers that have fewer levels, or take a number of tokens.
import type { ReasoningEffort } from '../contract/task-options';

export type SomeEffort = Exclude<ReasoningEffort, 'none'>;

export const THREE_LEVELS = {
  minimal: 'low',
  low: 'low',
  medium: 'medium',
  high: 'high',
  xhigh: 'high',
  max: 'high',
} as const satisfies Record<SomeEffort, string>;

/** From the least that Claude takes to the most that every Gemini 2.5 takes. */
export const THINKING_TOKENS: Record<SomeEffort, number> = {
  minimal: 1024,
  low: 2048,
  medium: 8192,
  high: 16_384,
  xhigh: 24_576,
  max: 24_576,
};
