import type { TaskEvent } from '../contract/events';
import { DelegationContext } from './delegation';
import type { TaskLog } from './task-log';

/** The clock stands still while a task waits. */
function millisecondsRun(events: TaskEvent[]): number {
  let total = 0;
  let runningSince: number | null = null;
  for (const { type, at } of events) {
    if (type === 'plan.recorded' || type === 'task.resumed') runningSince = Date.parse(at);
    if (type === 'task.waiting' && runningSince !== null) {
      total += Math.max(0, Date.parse(at) - runningSince);
      runningSince = null;
    }
  }
  return total;
}

/** The task's budget, less the time and the tokens that its log shows it to have spent. */
export function rootContextOf({ task, events }: TaskLog, now: number): DelegationContext {
  const context = DelegationContext.root(task.limits, now - millisecondsRun(events));
  for (const event of events) {
    if (event.type === 'model.replied') context.spend(event.spent_tokens ?? 0);
    if (event.type === 'tool.finished') event.spendings?.forEach(({ spent_tokens }) => context.spend(spent_tokens));
  }
  return context;
}
