import type { Predicate } from '../contract/receipt';
import type { Runtime } from '../runtime';

type Shares = Runtime['shares'];

export const sharedFile = async (shares: Shares, token: string, form: 'receipt' | 'report'): Promise<string> =>
  new Response(await shares.download(token, form)).text();

export async function sharedPredicate(shares: Shares, token: string): Promise<Predicate> {
  const { payload } = JSON.parse(await sharedFile(shares, token, 'receipt'));
  return JSON.parse(Buffer.from(payload, 'base64').toString()).predicate;
}
