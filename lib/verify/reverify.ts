// Today's rules as a receipt needs them. A release freezes this file, with all that it imports, under `released`.
import type { Verification } from '../contract/verification';
import { criterionSchema } from './criteria/registry';
import type { AttemptRecord } from './record';
import { verify } from './verify';

/** Rejects when the criteria or the record do not have the shape that these rules need. */
export async function reverify(criteria: unknown[], record: AttemptRecord): Promise<Verification> {
  return verify(
    criteria.map((criterion) => criterionSchema.parse(criterion)),
    record,
  );
}
