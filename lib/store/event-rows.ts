import type { TaskEvent } from '../contract/events';

/** An event as it is stored. A tool's outcome is kept apart, as evidence. */
export interface EventRow {
  seq: number;
  type: string;
  data: string;
  outcome?: string;
  /** On the last event of a task that waits: the seal over its log so far. */
  seal?: string;
}

export function toRow({ seq, type, ...rest }: TaskEvent): EventRow {
  if (!('outcome' in rest)) return { seq, type, data: JSON.stringify(rest) };
  const { outcome, ...reference } = rest;
  return { seq, type, data: JSON.stringify(reference), outcome: JSON.stringify(outcome) };
}

export function toEvent({ seq, type, data, outcome }: EventRow): TaskEvent {
  return { seq, type, ...JSON.parse(data), ...(outcome && { outcome: JSON.parse(outcome) }) };
}

/** What a row adds to the size of its task's record. */
export const bytesOf = ({ data, outcome = '' }: EventRow): number =>
  Buffer.byteLength(data) + Buffer.byteLength(outcome);
