import { expect, test } from 'vitest';
import { LIMITS } from '../contract/limits';
import { eventStream } from './event-stream';

async function* twoBatches() {
  yield [];
  yield [];
}
const open = (init?: RequestInit) => eventStream(new Request('http://localhost', init), twoBatches());

test('streams are limited, and each way of ending one frees its place', async () => {
  const hangUp = new AbortController();
  open({ method: 'HEAD' });
  open({ signal: AbortSignal.abort() });
  open({ signal: hangUp.signal });
  const [read, cancelled] = Array.from({ length: LIMITS.eventStreams - 1 }, () => open());

  for (const end of [() => read.text(), () => cancelled.body!.cancel(), () => hangUp.abort()]) {
    expect(open).toThrow('500 event streams are open');
    await end();
    expect(open().status).toBe(200);
  }
});
