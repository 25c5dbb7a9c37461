// The official client on one transport, in whichever revision of the protocol the server speaks.
import {
  Client,
  SSEClientTransport,
  SseError,
  type JSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import { abortable } from '../../abortable';
import type { McpServerConfig } from '../../config/schema';
import { VERSION } from '../../installation';
import { HttpTransport } from './http-transport';
import { serverFetch, type Credentials } from './server-fetch';
import { StdioTransport } from './stdio-transport';
import type { Way } from './ways';

const GOODBYE_MS = 1000;

interface Options {
  config: McpServerConfig;
  credentials?: Credentials;
  onErrorOutput(text: string): void;
}

function transportFor(way: Way, { config, credentials, onErrorOutput }: Options): Transport {
  const { url, headers, command, args, env, cwd, timeout_seconds } = config;
  if (way.transport === 'stdio')
    return new StdioTransport<JSONRPCMessage>({
      command: command!,
      args,
      env: { ...getDefaultEnvironment(), ...env },
      cwd,
      timeoutSeconds: timeout_seconds,
      onErrorOutput,
    });
  const options = { requestInit: { headers }, fetch: serverFetch(credentials) };
  const address = new URL(url!);
  return way.transport === 'sse' ? new SSEClientTransport(address, options) : new HttpTransport(address, options);
}

export class Connection {
  readonly client: Client;
  readonly transport: Transport;
  readonly patience: { timeout: number };
  isOpen = true;

  constructor(
    private readonly way: Way,
    options: Options,
  ) {
    this.transport = transportFor(way, options);
    this.patience = { timeout: options.config.timeout_seconds * 1000 };
    this.client = new Client(
      { name: 'proofrun', version: VERSION },
      // To fulfil a request for input, the client would send the call again.
      { versionNegotiation: { mode: way.mode }, inputRequired: { autoFulfill: false } },
    );
    // We read these ourselves. The client would refuse a whole reply for one odd tool, or for an image that we cut.
    for (const method of ['tools/list', 'tools/call']) this.client.acceptResultType(method, 'complete');
    this.client.onclose = () => {
      this.isOpen = false;
    };
  }

  get stdio(): StdioTransport<JSONRPCMessage> | undefined {
    return this.transport instanceof StdioTransport ? this.transport : undefined;
  }

  /** Revision 2026-07-28 or later. */
  get isModern(): boolean {
    return this.client.getProtocolEra() === 'modern';
  }

  /** Whether the server has no way to tell us that its tools have changed. */
  get isStateless(): boolean {
    return this.isModern || (this.way.transport === 'http' && !this.transport.sessionId);
  }

  async open(): Promise<void> {
    const connecting = this.client.connect(this.transport, this.patience);
    if (this.way.transport !== 'sse') return connecting;
    // This transport waits without limit for the address to post to.
    await abortable(connecting, AbortSignal.timeout(this.patience.timeout));
    // Its session lives in one stream. The client would open another, on which no reply that is due can come.
    this.client.onerror = (error) => {
      if (error instanceof SseError) queueMicrotask(() => void this.close());
    };
  }

  /** Revision 2026-07-28 has no ping. */
  ping(): Promise<unknown> {
    return this.isModern ? this.client.discover(this.patience) : this.client.ping(this.patience);
  }

  async close(): Promise<void> {
    const { transport } = this;
    this.isOpen = false;
    // An HTTP server keeps a session until it is told that it is over.
    if (transport instanceof HttpTransport)
      await abortable(transport.terminateSession(), AbortSignal.timeout(GOODBYE_MS)).catch(() => {});
    await transport.close().catch(() => {});
  }
}
