import type { Task } from '@/lib/contract/task';
import { isJudgeProbe } from '../verdict/judgments';

/** A judge has been asked about an attempt that has no verdict yet. */
export function isJudging({ status, evidence, verifications }: Task): boolean {
  const last = evidence.at(-1);
  return status === 'running' && last !== undefined && isJudgeProbe(last) && last.attempt > verifications.length;
}
