// A loopback server that answers by path, for the wire formats that the scripted model does not speak.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Heard {
  path: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
}

export type Answer = (response: ServerResponse, heard: Heard) => unknown;

export const jsonAnswer =
  (body: unknown, status = 200): Answer =>
  (response) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

/** One answer for each request, in order. */
export function inOrder(...answers: Answer[]): Answer {
  return (response, heard) => (answers.shift() ?? jsonAnswer({ error: 'no more turns' }, 400))(response, heard);
}

export async function startWireServer(routes: Record<string, Answer>) {
  const heard: Heard[] = [];
  const server = createServer(async (request, response) => {
    const path = request.url!.split('?')[0]!;
    const one = { path, headers: request.headers, body: JSON.parse((await text(request)) || '{}') };
    heard.push(one);
    (routes[path] ?? jsonAnswer({ error: 'not found' }, 404))(response, one);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    heard,
    bodiesAt: (path: string) => heard.filter((one) => one.path === path).map(({ body }) => body),
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export type WireServer = Awaited<ReturnType<typeof startWireServer>>;
