import { grouped } from '../../text/wording';
import { CLEAR_LINE, printable, progressBar } from '../terminal';

export interface Progress {
  show(finished: number, total: number): void;
  /** A line that stays. */
  note(text: string): void;
  clear(): void;
}

const PLAIN_LINE_MS = 10_000;

export const NO_PROGRESS: Progress = { show() {}, note() {}, clear() {} };

/** A bar on a terminal; elsewhere a plain line now and then, so that a CI log shows life. */
export function progressOn(stream: NodeJS.WriteStream): Progress {
  let lastLineAt = Date.now();
  return {
    show(finished, total) {
      const count = `${grouped(finished)} of ${grouped(total)} ended`;
      if (stream.isTTY) stream.write(`${CLEAR_LINE}${progressBar(finished, total)} ${count}`);
      else if (Date.now() - lastLineAt >= PLAIN_LINE_MS) {
        lastLineAt = Date.now();
        stream.write(`${count}\n`);
      }
    },
    note: (text) => void stream.write(`${printable(text)}\n`),
    clear: () => void (stream.isTTY && stream.write(CLEAR_LINE)),
  };
}
