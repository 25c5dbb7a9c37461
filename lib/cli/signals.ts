/** npm passes on a signal that its whole process group got, so one Ctrl+C can arrive twice. */
const ECHO_MS = 500;

/** Calls `stop` on the first SIGINT or SIGTERM. A later one exits at once. */
export function onStopSignal(stop: () => unknown): void {
  let firstAt: number | undefined;
  const handle = () => {
    if (firstAt === undefined) {
      firstAt = Date.now();
      void stop();
    } else if (Date.now() - firstAt > ECHO_MS) process.exit(1);
  };
  process.on('SIGINT', handle).on('SIGTERM', handle);
}
