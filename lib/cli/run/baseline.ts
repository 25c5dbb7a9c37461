// Reads an earlier `--json` output, of this release or an older one.
import { z } from 'zod';
import type { Score } from '../../contract/suites';
import { taskSchema } from '../../contract/task';
import { decodeText } from '../../text/encoding';
import { readInput } from '../files';
import { UsageError } from '../terminal';

const caseSchema = z
  .object({
    name: z.string(),
    model: z.string(),
    verified: z.int(),
    trials: z.int(),
    digest: z.string().optional(),
    has_criteria: z.boolean().default(true),
    cancelled: z.int().optional(),
    pending: z.int().default(0),
    runs: z.array(z.object({ status: z.string() })).optional(),
  })
  .transform(({ runs, ...score }): Score => {
    // Release 0.1.0 gave no count of cancelled trials, and made no run of one that was never queued.
    const withResult = runs?.filter(({ status }) => status !== 'cancelled').length ?? score.trials;
    return { ...score, cancelled: score.cancelled ?? score.trials - withResult };
  });

const singleTaskSchema = taskSchema
  .pick({ name: true, message: true, model: true, status: true })
  .extend({ requirements: z.object({ criteria: z.array(z.unknown()) }).optional() })
  .transform(({ name, message, model, status, requirements }): Score => ({
    name: name ?? message,
    model,
    has_criteria: requirements?.criteria.length !== 0,
    trials: 1,
    verified: Number(status === 'verified'),
    cancelled: Number(status === 'cancelled'),
    pending: Number(status === 'queued' || status === 'running'),
  }));

const baselineSchema = z.union([
  z.object({ cases: z.array(caseSchema).min(1) }).transform(({ cases }) => cases),
  singleTaskSchema.transform((score) => [score]),
]);

export async function readBaseline(file: string): Promise<Score[]> {
  const text = decodeText(await readInput(file)) ?? '';
  try {
    return baselineSchema.parse(JSON.parse(text));
  } catch {
    throw new UsageError(`${file} is no baseline. Make one with: proofrun run FILE --json > ${file}`);
  }
}
