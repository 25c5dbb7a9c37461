import { abortable } from '../abortable';

interface Shared<T> {
  result: Promise<T>;
  stop: AbortController;
  waiters: number;
}

/** Does the work for a key once for all who ask meanwhile, and stops it when the last of them has left. */
export function createSharedWork<T>() {
  const underWay = new Map<string, Shared<T>>();

  return async function share(key: string, work: (signal: AbortSignal) => Promise<T>, signal?: AbortSignal) {
    signal?.throwIfAborted();
    const stop = new AbortController();
    const shared = underWay.get(key) ?? { result: work(stop.signal), stop, waiters: 0 };
    underWay.set(key, shared);
    shared.waiters++;
    try {
      return await abortable(shared.result, signal);
    } finally {
      shared.waiters--;
      if (!shared.waiters) {
        underWay.delete(key);
        shared.stop.abort();
      }
    }
  };
}
