export const EXIT = { success: 0, failure: 1, usage: 2 } as const;

/** Bad usage or input. It is printed with no stack, and the command exits 2. */
export class UsageError extends Error {}
