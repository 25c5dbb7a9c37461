import { notFound } from 'next/navigation';
import { connection } from 'next/server';
import { isRefusal } from '../contract/errors';
import type { Runtime } from '../runtime';
import { sharedRuntime } from './shared-runtime';

/** Reads from the runtime for a page. What does not exist becomes the not-found page. */
export async function readForPage<T>(read: (runtime: Runtime) => T | Promise<T>): Promise<T> {
  await connection();
  try {
    return await read(sharedRuntime().runtime);
  } catch (error) {
    if (isRefusal(error, 'not_found')) notFound();
    throw error;
  }
}
