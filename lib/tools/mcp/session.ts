// One connection to one MCP server, through the official client.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { getDefaultEnvironment } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport, StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import {
  McpError,
  ResultSchema,
  ToolListChangedNotificationSchema,
  type JSONRPCMessage,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { abortable } from '../../abortable';
import type { McpServerConfig } from '../../config/schema';
import { jsonObject } from '../../contract/fields';
import { VERSION } from '../../installation';
import type { JsonObject } from '../../text/json';
import { counted } from '../../text/wording';
import { boundedFetch } from './bounded-fetch';
import { endAfter, type CallEnd } from './call-end';
import { wasCut } from './message-buffer';
import { StdioTransport } from './stdio-transport';

const listedToolSchema = z.object({
  name: z.string(),
  description: z.string().nullish(),
  inputSchema: jsonObject.nullish(),
  annotations: z.object({ readOnlyHint: z.boolean().nullish() }).nullish(),
  execution: z.object({ taskSupport: z.string().nullish() }).nullish(),
});
export type ListedTool = z.infer<typeof listedToolSchema>;
const toolPageSchema = z.object({ tools: z.array(listedToolSchema), nextCursor: z.string().nullish() });

const MAX_TOOL_PAGES = 1000;
const KEPT_ERROR_OUTPUT = 4000;
const GOODBYE_MS = 1000;
/** We keep the time ourselves, because a server may answer with the client's own time-out code. */
const NO_TIMEOUT = 2 ** 31 - 1;

export class Session {
  isOpen = true;
  errorOutput = '';
  private readonly client = new Client({ name: 'proofrun', version: VERSION });
  private stdio?: StdioTransport<JSONRPCMessage>;
  private listing?: Promise<ListedTool[]>;
  private isChecking = false;

  constructor(private readonly config: McpServerConfig) {
    this.client.onclose = () => {
      this.isOpen = false;
    };
    if (config.url) this.client.onerror = () => void this.closeIfGone();
    this.client.setNotificationHandler(ToolListChangedNotificationSchema, () => {
      this.listing = undefined;
    });
  }

  async connect(): Promise<void> {
    await this.client.connect(this.transport(), this.patience());
  }

  tools(): Promise<ListedTool[]> {
    this.listing ??= this.listTools();
    return this.listing;
  }

  /** An HTTP server that restarted has forgotten us, and nothing tells us so. */
  async answers(): Promise<boolean> {
    await this.stdio?.untilClear();
    if (!this.isOpen || !this.config.url) return this.isOpen;
    // A server with no ping still answers, with an error of the protocol.
    return this.client.ping(this.patience()).then(
      () => true,
      (error) => error instanceof McpError && error.code === -32601,
    );
  }

  /** Sends the call once. */
  async call(name: string, input: JsonObject, stop: AbortSignal): Promise<CallEnd> {
    // The client never lets go of a signal, and would later cancel this call again, so it gets one of its own.
    const own = new AbortController();
    const seconds = counted(this.config.timeout_seconds, 'second');
    const timer = setTimeout(
      () => own.abort(`The server did not answer within ${seconds}.`),
      this.config.timeout_seconds * 1000,
    );
    const onStop = () => own.abort('The task ended before the server answered.');
    stop.addEventListener('abort', onStop);
    try {
      // Not `callTool`, which throws after a success whose output does not fit its schema.
      const request = { method: 'tools/call', params: { name, arguments: input } };
      const result = await this.client.request(request, ResultSchema, { signal: own.signal, timeout: NO_TIMEOUT });
      return { result: result as JsonObject };
    } catch (error) {
      if (own.signal.aborted) return { unknown: String(own.signal.reason) };
      if (!this.isOpen) return { unknown: this.stdio?.problem ?? 'The server stopped before it answered.' };
      return endAfter(error);
    } finally {
      clearTimeout(timer);
      stop.removeEventListener('abort', onStop);
    }
  }

  async close(): Promise<void> {
    const { transport } = this.client;
    this.client.onerror = undefined;
    // An HTTP server keeps a session until it is told that it is over.
    if (transport instanceof StreamableHTTPClientTransport)
      await abortable(transport.terminateSession(), AbortSignal.timeout(GOODBYE_MS)).catch(() => {});
    await this.client.close().catch(() => {});
    this.isOpen = false;
  }

  /** When an HTTP server dies, the client reports a broken stream but leaves the calls on it waiting. */
  private async closeIfGone(): Promise<void> {
    if (this.isChecking || !this.client.getServerVersion()) return;
    this.isChecking = true;
    if (await this.client.ping(this.patience()).then(() => false, meansGone)) await this.close();
    this.isChecking = false;
  }

  private patience() {
    return { timeout: this.config.timeout_seconds * 1000 };
  }

  private transport() {
    const { url, headers, command, args, env, cwd } = this.config;
    if (url) return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers }, fetch: boundedFetch });
    this.stdio = new StdioTransport({
      command: command!,
      args,
      env: { ...getDefaultEnvironment(), ...env },
      cwd,
      timeoutSeconds: this.config.timeout_seconds,
      onErrorOutput: (text) => {
        this.errorOutput = (this.errorOutput + text).slice(-KEPT_ERROR_OUTPUT);
      },
    });
    return this.stdio;
  }

  private async listTools(): Promise<ListedTool[]> {
    const tools = new Map<string, ListedTool>();
    let cursor: string | undefined;
    for (let page = 0; page < MAX_TOOL_PAGES; page++) {
      const reply = await this.client.request(
        { method: 'tools/list', params: { cursor } },
        ResultSchema,
        this.patience(),
      );
      if (wasCut(reply as JsonObject)) throw new Error('a page of its list of tools is too long');
      const listed = toolPageSchema.parse(reply);
      // A tool that runs only as a background task of the protocol refuses every plain call.
      for (const tool of listed.tools) if (tool.execution?.taskSupport !== 'required') tools.set(tool.name, tool);
      if (!listed.nextCursor) return [...tools.values()];
      cursor = listed.nextCursor;
    }
    throw new Error('its list of tools does not end');
  }
}

/** `fetch` failed, or the session is forgotten: 404 by the protocol, and 400 from its reference server. */
const meansGone = (error: unknown): boolean =>
  error instanceof StreamableHTTPError ? error.code === 400 || error.code === 404 : error instanceof TypeError;
