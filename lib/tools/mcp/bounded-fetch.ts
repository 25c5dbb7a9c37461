// The `fetch` for servers over HTTP. Each message of a reply is bounded before the client sees it.
import { Readable } from 'node:stream';
import { fetch as undiciFetch } from 'undici';
import { directAgent } from '../../direct-agent';
import { ENDLESS, MessageBuffer } from './message-buffer';

const DATA = 'data:';
const LONGEST_FIELD = 4096;
const INTERNAL_ERROR = -32603;

function boundedBody(): TransformStream<string, string> {
  const message = new MessageBuffer();
  return new TransformStream({
    transform(text) {
      message.add(text);
      if (message.isEndless) throw new Error(ENDLESS);
    },
    flush: (output) => output.enqueue(message.text()),
  });
}

/** Rewrites server-sent events, with the data of each bounded. */
class EventBounder {
  private data?: MessageBuffer;
  /** The line so far. Of a line of data, only the field's name. */
  private line = '';
  private isAfterReturn = false;

  get isEndless(): boolean {
    return this.data?.isEndless ?? false;
  }

  /** Gives the lines that are ready. */
  read(text: string): string {
    const fresh = this.isAfterReturn ? text.replace(/^\n/, '') : text;
    this.isAfterReturn = text.endsWith('\r');
    let ready = '';
    for (const [index, piece] of fresh.split(/\r\n?|\n/).entries()) {
      if (index > 0) ready += this.endLine();
      this.addToLine(piece);
    }
    return ready;
  }

  private addToLine(piece: string): void {
    const line = this.line + piece;
    const isData = line.startsWith(DATA);
    this.line = isData ? DATA : line.slice(0, LONGEST_FIELD);
    if (!isData) return;
    this.data ??= new MessageBuffer();
    this.data.add(line.slice(DATA.length));
  }

  /** Lines of data are joined into one, since JSON needs no line breaks. */
  private endLine(): string {
    const { line, data } = this;
    this.line = '';
    if (line) return line === DATA ? '' : `${line}\n`;
    this.data = undefined;
    return data ? `${DATA}${data.text()}\n\n` : '\n';
  }
}

function boundedEvents(requestBody: unknown): TransformStream<string, string> {
  const events = new EventBounder();
  return new TransformStream({
    transform(text, output) {
      output.enqueue(events.read(text));
      if (!events.isEndless) return;
      // After a broken stream the client would leave the call waiting, so it is answered here.
      const id: unknown = typeof requestBody === 'string' ? JSON.parse(requestBody).id : undefined;
      const error = { code: INTERNAL_ERROR, message: ENDLESS };
      if (id !== undefined) output.enqueue(`${DATA}${JSON.stringify({ jsonrpc: '2.0', id, error })}\n\n`);
      output.terminate();
    },
  });
}

/** After a 421, `fetch` sends a request again by itself, unless its body is a stream. */
function sentOnce(init: RequestInit): object {
  if (typeof init.body !== 'string') return init;
  const bytes = Buffer.from(init.body);
  const headers = new Headers(init.headers);
  headers.set('content-length', String(bytes.length));
  return { ...init, headers: [...headers], body: Readable.from([bytes]), duplex: 'half' };
}

export async function boundedFetch(url: string | URL, init: RequestInit): Promise<Response> {
  const options = { ...sentOnce(init), dispatcher: directAgent, redirect: 'error' } as const;
  const response = (await undiciFetch(url, options)) as unknown as Response;
  const { body, ok, status, statusText, headers } = response;
  if (!body) return response;
  const isEvents = ok && /^\s*text\/event-stream/i.test(headers.get('content-type') ?? '');
  const bounded = body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(isEvents ? boundedEvents(init.body) : boundedBody())
    .pipeThrough(new TextEncoderStream());
  return new Response(bounded, { status, statusText, headers: [...headers] });
}
