import { expect, onTestFinished, test, vi } from 'vitest';
import { downloadOf } from './download';

test('a download is given up when its reader stalls, and not while it reads slowly', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const onOver = vi.fn();
  const reader = downloadOf(new ArrayBuffer(2 ** 22), onOver).getReader();
  for (let chunk = 0; chunk < 3; chunk++) {
    await reader.read();
    await vi.advanceTimersByTimeAsync(20_000);
  }
  expect(onOver).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(20_000);
  expect(onOver).toHaveBeenCalled();
  await expect(reader.read()).rejects.toThrow('given up');
});
