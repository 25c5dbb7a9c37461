import pLimit from 'p-limit';
import { abortable } from '../abortable';
import { Refusal } from '../contract/errors';

/** So many places, and a queue for them that refuses when it is full. */
export function createPlaces(count: number, mostWaiting = Infinity) {
  const inTurn = pLimit(count);
  let waiting = 0;

  /** Waits for a place, and gives the function that frees it. That may be called more than once. */
  async function take(signal?: AbortSignal): Promise<() => void> {
    if (waiting >= mostWaiting)
      throw new Refusal('busy', 'Too many requests are waiting for proofs. Try again in a minute.');
    const taken = new Promise<() => void>((give) => void inTurn(() => new Promise<void>((free) => give(free))));
    waiting++;
    try {
      return await abortable(taken, signal);
    } catch (error) {
      void taken.then((free) => free());
      throw error;
    } finally {
      waiting--;
    }
  }

  return {
    take,
    async during<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
      const free = await take(signal);
      return work().finally(free);
    },
  };
}
