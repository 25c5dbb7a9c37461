// Next.js gives each route and page its own copy of a module, so the server hands them the runtime on globalThis.
import type { Access } from '../config/settings';
import type { Runtime } from '../runtime';

export interface Served {
  runtime: Runtime;
  access: Access;
}

const holder = globalThis as { proofrun?: Served };

export function shareRuntime(served: Served): void {
  holder.proofrun = served;
}

export function sharedRuntime(): Served {
  if (!holder.proofrun)
    throw new Error('Start Proofrun with `npm start` or `npm run dev`, not with Next.js’s own command.');
  return holder.proofrun;
}
