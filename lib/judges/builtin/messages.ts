// What the judge's thread is told, and what it answers.
import type { Judgment, SourceText } from '../judgment';
import type { JudgeSetup } from './setup';

export interface ThreadData {
  setup: JudgeSetup;
  /** With no work for this long, the model's memory is freed. */
  idleMs: number;
}

export interface Job {
  id: number;
  sources: SourceText[];
  statements: string[];
}

export type Order = ({ kind: 'judge' } & Job) | { kind: 'cancel'; id: number } | { kind: 'close' };

export type Reply = { id: number } & (
  { kind: 'judged'; judgments: Judgment[] } | { kind: 'failed'; message: string; isDamaged: boolean }
);
