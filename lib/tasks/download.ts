const CHUNK_BYTES = 256 * 1024;
const STALL_MS = 30_000;

/** Hands out a file as fast as its reader takes it. `onOver` is called once it is taken or given up, or stalls. */
export function downloadOf(file: ArrayBuffer, onOver: () => void): ReadableStream<Uint8Array> {
  let rest = new Uint8Array(file);
  let stall: NodeJS.Timeout;
  function end(): void {
    clearTimeout(stall);
    rest = new Uint8Array();
    onOver();
  }
  return new ReadableStream({
    start(controller) {
      stall = setTimeout(() => {
        end();
        controller.error(new Error('The download was given up, because its reader took no more of it.'));
      }, STALL_MS).unref();
    },
    pull(controller) {
      // A copy, so that a chunk which is stuck in a socket does not hold the whole file.
      controller.enqueue(rest.slice(0, CHUNK_BYTES));
      rest = rest.subarray(CHUNK_BYTES);
      stall.refresh();
      if (rest.length) return;
      end();
      controller.close();
    },
    cancel: end,
  });
}
