import type { TaskSpec } from '../contract/task';
import { toEvent } from './event-rows';
import type { Store } from './store';

/** What a reply may know of an earlier task. Its evidence is no part of this. */
export interface Exchange {
  spec: TaskSpec;
  answer: string | null;
}

export async function readExchange(store: Store, id: string): Promise<Exchange | null> {
  const [first, ...rest] = (await store.logs.skim(id, ['task.created', 'answer.completed'])).map(toEvent);
  if (first?.type !== 'task.created') return null;
  const last = rest.at(-1);
  return { spec: first.task, answer: last?.type === 'answer.completed' ? last.answer : null };
}

/** The exchanges up to and including task `id`, oldest first, back to the first or to one that was deleted. */
export async function readConversation(store: Store, id: string | null): Promise<Exchange[]> {
  const exchanges: Exchange[] = [];
  for (let next = id; next;) {
    const exchange = await readExchange(store, next);
    if (exchange) exchanges.push(exchange);
    next = exchange?.spec.reply_to ?? null;
  }
  return exchanges.reverse();
}
