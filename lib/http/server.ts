import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import next from 'next';
import type { Access, Settings } from '../config/settings';
import { StartError } from '../config/start-error';
import { packagePath } from '../package-root';
import { openRuntime } from '../runtime';
import { refusalOf } from './guards';
import { securityHeaders } from './security-headers';
import { shareRuntime } from './shared-runtime';

const LAST_REPLIES_MS = 1000;

async function listen(server: Server, { host, port }: Access): Promise<number> {
  try {
    await once(server.listen(port, host), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE')
      throw new StartError(`Port ${port} is in use; stop what is using it, or set PORT to another.`);
    throw new StartError(`Proofrun cannot listen on ${host}, port ${port} (${code}); check PROOFRUN_HOST and PORT.`);
  }
}

async function prepare(settings: Settings, access: Access, dev: boolean) {
  const runtime = await openRuntime(settings);
  shareRuntime({ runtime, access });
  const app = next({ dev, dir: packagePath(''), hostname: access.host, port: access.port });
  await app.prepare();
  await runtime.work();
  return { runtime, handle: app.getRequestHandler() };
}

/** Resolves once tasks can be run. Requests that come sooner wait. */
export async function startServer(settings: Settings, access: Access, dev: boolean) {
  const server = createServer({ keepAliveTimeout: 65_000 });
  const port = await listen(server, access);
  const prepared = prepare(settings, { ...access, port }, dev);

  server.on('request', (request: IncomingMessage, response: ServerResponse) => {
    const headers = securityHeaders(dev);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    // Next.js takes the nonce for its scripts from the request.
    request.headers['content-security-policy'] = headers['content-security-policy'];

    const refusal = refusalOf(request.method ?? '', request.headers, access);
    if (refusal)
      response.writeHead(refusal.status, { 'content-type': 'application/json' }).end(JSON.stringify(refusal.body));
    else prepared.then(({ handle }) => handle(request, response)).catch(() => response.destroy());
  });

  const { runtime } = await prepared;
  return {
    url: `http://${access.host.includes(':') ? `[${access.host}]` : access.host}:${port}`,
    async stop(): Promise<void> {
      await runtime.stopWork();
      // The port closes last, so that whoever sees it closed can start again at once.
      await new Promise((resolve) => setTimeout(resolve, 50));
      await runtime.close();
      server.close();
      await Promise.race([once(server, 'close'), new Promise((resolve) => setTimeout(resolve, LAST_REPLIES_MS))]);
    },
  };
}
