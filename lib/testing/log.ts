import { onTestFinished, vi } from 'vitest';

/** Keeps this process's log off the terminal until the test ends. The function gives what was logged so far. */
export function captureLog(): () => string {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  return () => write.mock.calls.map(([line]) => line).join('');
}
