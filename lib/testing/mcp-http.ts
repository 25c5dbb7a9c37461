// The official SDKs' servers over HTTP, behind a gateway that notes each request and may answer it instead.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { onTestFinished } from 'vitest';
import { currentServer } from './mcp-server-v2.mjs';
import { unrulyServer } from './mcp-server.mjs';

type Message = { id?: number; method?: string };
type Handler = (request: IncomingMessage, response: ServerResponse, message?: Message) => unknown;

export function v1Sessions(makeServer = unrulyServer, options = {}): Handler {
  const sessions = new Map<unknown, StreamableHTTPServerTransport>();
  return async (request, response, message) => {
    const known = sessions.get(request.headers['mcp-session-id']);
    if (known) return known.handleRequest(request, response, message);
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
      ...options,
    });
    await makeServer().connect(transport);
    await transport.handleRequest(request, response, message);
  };
}

export const v1Stateless = (makeServer = unrulyServer) => v1Sessions(makeServer, { sessionIdGenerator: undefined });

export function v1Sse(): Handler {
  const sessions = new Map<string, SSEServerTransport>();
  return async (request, response, message) => {
    if (request.method === 'GET') {
      const transport = new SSEServerTransport('/messages', response);
      sessions.set(`/messages?sessionId=${transport.sessionId}`, transport);
      return unrulyServer().connect(transport);
    }
    const transport = sessions.get(request.url!);
    return transport ? transport.handlePostMessage(request, response, message) : response.writeHead(405).end();
  };
}

export function v2(makeServer = () => currentServer(), legacy: 'stateless' | 'reject' = 'reject'): Handler {
  const handler = createMcpHandler(makeServer, { legacy });
  return async ({ method, headers, url }, response, message) => {
    const init = { method, headers: headers as Record<string, string>, body: JSON.stringify(message) };
    const reply = await handler.fetch(new Request(`http://${headers.host}${url}`, init));
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    for await (const chunk of reply.body ?? []) response.write(chunk);
    response.end();
  };
}

export async function serveMcp(handler: Handler) {
  const seen: { method?: string; authorization?: string }[] = [];
  const http = createServer(async (request, response) => {
    const message = request.method === 'POST' ? ((await json(request)) as Message) : undefined;
    seen.push({ method: message?.method ?? request.method, authorization: request.headers.authorization });
    if (!gateway.intercept(request, response, message)) await gateway.handler(request, response, message);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => http.close().closeAllConnections());
  const gateway = {
    http,
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`,
    handler,
    /** Gives something truthy if it has answered. */
    intercept: (() => false) as Handler,
    seen,
    count: (method: string) => seen.filter((one) => one.method === method).length,
  };
  return gateway;
}
