// Talks to a server that is a child process, one JSON message to a line. The SDK's own transport closes the
// connection at a long message, and so fails every other call on it.
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import spawn from 'cross-spawn';
import { abortable } from '../../abortable';
import { isJsonObject } from '../../text/json';
import { counted } from '../../text/wording';
import { ENDLESS, MessageBuffer } from './message-buffer';

const EXIT_MS = 2000;

interface Options {
  command: string;
  args?: string[];
  env: Record<string, string>;
  cwd?: string;
  /** How long one long message may take to arrive. */
  timeoutSeconds: number;
  onErrorOutput(text: string): void;
}

/** Not `tryParseJson`: a result that repeats a key or is deeply nested still answers its call. */
function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

export class StdioTransport<Message> {
  onmessage?: (message: Message) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;

  /** Why the server was stopped, if it was for a message that did not end. */
  problem?: string;

  private child?: ChildProcess;
  private closed: Promise<unknown> = Promise.resolve();
  private line = new MessageBuffer();
  private longLine?: { ended: Promise<void>; end(): void };

  constructor(private readonly options: Options) {}

  async start(): Promise<void> {
    const { command, args = [], env, cwd, onErrorOutput } = this.options;
    const child = spawn(command, args, { env: env as NodeJS.ProcessEnv, cwd, windowsHide: true });
    this.child = child;
    this.closed = new Promise((resolve) => child.once('close', resolve)).then(() => {
      this.child = undefined;
      this.onclose?.();
      this.longLine?.end();
    });
    for (const source of [child, child.stdin, child.stdout, child.stderr])
      source?.on('error', (error: Error) => this.onerror?.(error));
    child.stdout?.setEncoding('utf8').on('data', (text: string) => this.read(text));
    child.stderr?.setEncoding('utf8').on('data', onErrorOutput);
    await once(child, 'spawn');
  }

  /** A write that fails shows as the server's end. */
  async send(message: Message): Promise<void> {
    const input = this.child?.stdin;
    if (!input) throw new Error('Not connected');
    await new Promise((resolve) => input.write(`${JSON.stringify(message)}\n`, resolve));
  }

  /** Resolves when no long message is arriving. If one never ends, a call that was sent behind it is lost. */
  async untilClear(): Promise<void> {
    await this.longLine?.ended;
  }

  /** As the protocol asks: the end of its input, then SIGTERM, then SIGKILL. */
  async close(): Promise<void> {
    this.child?.stdin?.end();
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      await abortable(this.closed, AbortSignal.timeout(EXIT_MS)).catch(() => this.child?.kill(signal));
    }
  }

  private read(text: string): void {
    for (const [index, piece] of text.split('\n').entries()) {
      if (index > 0) this.endLine();
      this.line.add(piece);
    }
    if (this.line.isEndless) this.giveUp(ENDLESS);
    else if (this.line.isLong) this.longLine ??= this.watchLongLine();
  }

  private endLine(): void {
    const message = parsed(this.line.text());
    this.line = new MessageBuffer();
    // Servers print banners and logs among their messages. The client checks the form of the rest.
    if (isJsonObject(message)) this.onmessage?.(message as Message);
    this.longLine?.end();
  }

  private watchLongLine() {
    const { timeoutSeconds } = this.options;
    const tooSlow = `The server’s reply went on for more than ${counted(timeoutSeconds, 'second')}.`;
    const timer = setTimeout(() => this.giveUp(tooSlow), timeoutSeconds * 1000);
    let resolveEnded = () => {};
    const ended = new Promise<void>((resolve) => {
      resolveEnded = resolve;
    });
    const end = () => {
      clearTimeout(timer);
      this.longLine = undefined;
      resolveEnded();
    };
    return { ended, end };
  }

  /** No other message can get through, so the server has to be started again. */
  private giveUp(problem: string): void {
    this.problem = problem;
    this.child?.stdout?.destroy();
    this.child?.stderr?.destroy();
    this.child?.kill('SIGKILL');
  }
}
