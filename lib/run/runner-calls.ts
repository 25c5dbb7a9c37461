// The calls that the runner makes itself, never the model: a task's setup, and the probes of its criteria.
import { halt } from '../contract/endings';
import type { ToolCall } from '../contract/evidence';
import type { TaskSpec } from '../contract/task';
import type { StoredCriterion } from '../contract/verification';
import { canonicalJson } from '../text/json';
import { shorten } from '../text/wording';
import { definitionOf } from '../verify/criteria/registry';
import type { Recorder } from './recorder';

export async function runSetup(recorder: Recorder, setup: TaskSpec['setup']): Promise<void> {
  for (const [index, { tool, arguments: input }] of setup.entries()) {
    const { ok, error } = await recorder.runOwnCall({ attempt: 1, origin: 'setup', tool, input });
    if (!ok)
      throw halt(
        'setup_failed',
        `Setup call ${index + 1}, to ${tool}, did not succeed, so the model was not asked: ${shorten(error ?? '', 1500)}`,
      );
  }
}

/** Criteria that ask the same thing share one probe. */
export async function runProbes(
  recorder: Recorder,
  criteria: StoredCriterion[],
  attempt: number,
  moment: NonNullable<ToolCall['moment']>,
): Promise<void> {
  const probes = criteria
    .flatMap((criterion) => definitionOf(criterion).probes(criterion))
    .filter((probe) => probe.moment === moment);
  for (const probe of new Map(probes.map((one) => [canonicalJson(one), one])).values()) {
    await recorder.runOwnCall({ attempt, origin: 'probe', ...probe });
  }
}
