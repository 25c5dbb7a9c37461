import { documentsOf } from '../contract/documents';
import type { Evidence } from '../contract/evidence';
import { findConclusion } from '../text/conclusion';
import { readNumbers } from '../text/numbers';
import { readingsOf } from '../text/phrases';
import { calculationOf } from './calculations';

/** All that the verifier knows of one attempt. */
export interface AttemptRecord {
  attempt: number;
  message: string;
  answer: string;
  /** Of this attempt and those before it. */
  evidence: Evidence[];
}

function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** The record, with the readings of it that several criteria share. Each is made once, when first needed. */
export function examine(record: AttemptRecord) {
  const calls = new Map<string, Evidence[]>();
  for (const evidence of record.evidence) {
    if (evidence.origin !== 'executor' || evidence.repeats) continue;
    if (!calls.has(evidence.tool)) calls.set(evidence.tool, []);
    calls.get(evidence.tool)!.push(evidence);
  }
  const callsTo = (tool: string): Evidence[] => calls.get(tool) ?? [];
  const numbers = once(() => readNumbers(record.answer));
  return {
    ...record,
    /** The executor's own calls of a tool. Nothing else can satisfy a criterion about that tool. */
    callsTo,
    calculations: once(() => callsTo('calculator').flatMap((call) => (call.ok ? [calculationOf(call)] : []))),
    documents: once(() => documentsOf(record.evidence)),
    numbers,
    conclusion: once(() => findConclusion(record.answer, numbers())),
    readings: once(() => readingsOf(record.answer)),
    casedReadings: once(() => readingsOf(record.answer, true)),
  };
}

export type Examined = ReturnType<typeof examine>;
