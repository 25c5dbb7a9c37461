// What tasks share of one MCP server: a connection, its list of tools, and the calls under way.
import { ProtocolError } from '@modelcontextprotocol/client';
import { z } from 'zod';
import type { McpServerConfig } from '../../config/schema';
import type { JsonObject } from '../../text/json';
import { counted } from '../../text/wording';
import { endAfter, type CallEnd } from './call-end';
import { Connection } from './connection';
import { httpStatusOf } from './errors';
import { paramHeaders } from './param-headers';
import type { Credentials } from './server-fetch';
import { listTools, type ListedTool } from './tool-list';
import { HTTP_WAYS, STDIO_WAYS, type Way } from './ways';

const KEPT_ERROR_OUTPUT = 4000;
/** We keep the time of a call ourselves, to say which limit it met. */
const NO_TIMEOUT = 2 ** 31 - 1;
const anyResult = z.custom<JsonObject>();

/** `fetch` failed, or the session is forgotten (404 by the protocol, 400 from its reference server) or signed out. */
const meansGone = (error: unknown): boolean =>
  error instanceof TypeError || [400, 401, 404].includes(httpStatusOf(error) ?? 0);

export class Session {
  errorOutput = '';
  hasListed = false;
  private connection!: Connection;
  private listing?: { tools: Promise<ListedTool[]>; expiresAt: number };
  private readonly underWay = new Set<Promise<unknown>>();
  private isClosed = false;

  constructor(
    private readonly config: McpServerConfig,
    private readonly credentials?: Credentials,
  ) {}

  async connect(): Promise<void> {
    let failure: unknown;
    for (const way of this.config.url ? HTTP_WAYS : STDIO_WAYS) {
      if (way.follows?.(failure) === false) continue;
      if (failure) await this.connection.close();
      if (this.isClosed) break;
      try {
        return await this.track(this.connectBy(way));
      } catch (error) {
        if (!failure || way.explains?.(error)) failure = error;
      }
    }
    throw failure;
  }

  tools(): Promise<ListedTool[]> {
    if (this.listing && performance.now() < this.listing.expiresAt) return this.listing.tools;
    const { client, patience, isStateless } = this.connection;
    const reading = listTools((cursor) =>
      client.request({ method: 'tools/list', params: { cursor } }, anyResult, patience),
    );
    const listing = { tools: this.track(reading.then(({ tools }) => tools)), expiresAt: Infinity };
    reading.then(
      ({ ttlMs = isStateless ? 0 : Infinity }) => {
        this.hasListed = true;
        listing.expiresAt = performance.now() + ttlMs;
      },
      () => {
        listing.expiresAt = 0;
      },
    );
    this.listing = listing;
    return listing.tools;
  }

  /** An HTTP server that restarted has forgotten us, and nothing tells us so. */
  async answers(): Promise<boolean> {
    const { connection } = this;
    await connection.stdio?.untilClear();
    if (!connection.isOpen || connection.stdio) return connection.isOpen;
    try {
      await connection.ping();
    } catch (error) {
      if (meansGone(error)) return false;
      // The server may be busy, or have no ping. If it is worse, the next request for its tools says so.
      if (!(error instanceof ProtocolError)) this.listing = undefined;
    }
    return connection.isOpen;
  }

  /** Sends the call once. */
  async call(tool: ListedTool, input: JsonObject, stop: AbortSignal): Promise<CallEnd> {
    const { connection } = this;
    if (!connection.isOpen) return { refused: 'The call was not sent, because the server had just stopped.' };
    const own = new AbortController();
    const seconds = counted(this.config.timeout_seconds, 'second');
    const timer = setTimeout(
      () => own.abort(`The server did not answer within ${seconds}.`),
      connection.patience.timeout,
    );
    const onStop = () => own.abort('The task ended before the server answered.');
    stop.addEventListener('abort', onStop);
    try {
      // Not `callTool`, which sends a call again after some errors, and throws after a success whose output does not
      // fit its schema.
      const request = { method: 'tools/call', params: { name: tool.name, arguments: input } };
      const headers = connection.isModern ? paramHeaders(tool.inputSchema, input) : undefined;
      const options = { signal: own.signal, timeout: NO_TIMEOUT, headers };
      return { result: await this.track(connection.client.request(request, anyResult, options)) };
    } catch (error) {
      if (own.signal.aborted) return { unknown: String(own.signal.reason) };
      if (!connection.isOpen) return { unknown: connection.stdio?.problem ?? 'The server stopped before it answered.' };
      // The tool may have changed before its list was due.
      if (connection.isStateless) this.listing = undefined;
      return endAfter(error);
    } finally {
      clearTimeout(timer);
      stop.removeEventListener('abort', onStop);
    }
  }

  async closeWhenIdle(): Promise<void> {
    while (this.underWay.size) await Promise.allSettled(this.underWay);
    // The calls that have just ended read their errors first.
    await new Promise(setImmediate);
    await this.close();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.connection.close();
  }

  private connectBy(way: Way): Promise<void> {
    const onErrorOutput = (text: string) => {
      this.errorOutput = (this.errorOutput + text).slice(-KEPT_ERROR_OUTPUT);
    };
    this.connection = new Connection(way, { config: this.config, credentials: this.credentials, onErrorOutput });
    this.connection.client.setNotificationHandler('notifications/tools/list_changed', () => {
      this.listing = undefined;
    });
    return this.connection.open();
  }

  private track<T>(work: Promise<T>): Promise<T> {
    this.underWay.add(work);
    return work.finally(() => this.underWay.delete(work));
  }
}
