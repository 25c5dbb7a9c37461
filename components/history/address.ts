import { readStored, writeStored } from '@/lib/client/storage';

const KEY = 'proofrun.history';

export const rememberFilters = (queryString: string): void => writeStored('sessionStorage', KEY, queryString);

/** The history as this tab last showed it, with its filters. */
export function historyAddress(): string {
  const queryString = readStored('sessionStorage', KEY);
  return queryString ? `/tasks?${queryString}` : '/tasks';
}
