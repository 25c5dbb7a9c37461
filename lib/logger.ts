type Fields = Record<string, string | number | boolean | null>;

/** A log file on a full disk, or a reader that has gone, would otherwise end the process. */
export const surviveLogFailures = (): void =>
  [process.stdout, process.stderr].forEach((stream) => stream.on('error', () => {}));

/** One JSON line on standard error. Fields hold ids, codes and counts, never what a user or a model wrote. */
export function logEvent(level: 'info' | 'warn' | 'error', event: string, fields: Fields = {}): void {
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), level, event, ...fields })}\n`);
}

/** Logs an error's kind and where it was thrown. Its message may quote a task, so it is left out. */
export function logError(event: string, error: unknown, fields: Fields = {}): void {
  const { name = 'Error', code = null, message = '', stack = '' } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  // The stack begins with the message, in which a line may look like a frame.
  const frames = stack
    .replace(message, '')
    .split('\n')
    .filter((line) => /^ {4}at .*:\d+:\d+\)?$/.test(line));
  logEvent('error', event, { ...fields, error: name, code, stack: frames.map((line) => line.trim()).join('\n') });
}
