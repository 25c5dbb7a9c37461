// An MCP server that wants a key or a token, and a real authorisation server for it. Both are on loopback.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import Provider, { errors, type ClientMetadata } from 'oidc-provider';
import type { ListedServer } from '../contract/mcp';

const SCOPE = 'notes';
/** Not at the well-known path, so that only a client that reads the challenge finds it. */
const METADATA_PATH = '/about';

interface Options {
  key?: string;
  /** With these, no client can register itself. */
  clients?: ClientMetadata[];
  tokenSeconds?: number;
}

async function listen() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

function authorisationServer(issuer: string, resource: string, { clients, tokenSeconds = 3600 }: Options) {
  return new Provider(issuer, {
    clients,
    scopes: ['openid', 'offline_access', SCOPE],
    cookies: { keys: ['for tests'] },
    pkce: { required: () => true },
    rotateRefreshToken: true,
    ttl: { AccessToken: tokenSeconds, Grant: 3600, Interaction: 3600, RefreshToken: 3600, Session: 3600 },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: !clients },
      revocation: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo(_, asked) {
          if (asked !== resource) throw new errors.InvalidTarget();
          return { scope: SCOPE, audience: resource };
        },
      },
    },
  });
}

/** The package's own page for this loads a font from the internet. */
async function askUser(provider: Provider, request: IncomingMessage, response: ServerResponse) {
  const { uid, params } = await provider.interactionDetails(request, response);
  if (request.url?.endsWith('/deny'))
    return provider.interactionFinished(request, response, { error: 'access_denied' });
  if (!request.url?.endsWith('/allow')) {
    const links = `<a href="${uid}/allow">Allow</a> <a href="${uid}/deny">Deny</a>`;
    return void response.writeHead(200, { 'content-type': 'text/html' }).end(links);
  }
  const accountId = 'user';
  const grant = new provider.Grant({ accountId, clientId: String(params.client_id) });
  grant.addOIDCScope(String(params.scope));
  grant.addResourceScope(String(params.resource), SCOPE);
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

export async function startGuardedMcp(options: Options = {}) {
  const [mcp, auth] = await Promise.all([listen(), listen()]);
  const url = `${mcp.origin}/mcp`;
  // By another name, so that a browser comes back from another site.
  const issuer = auth.origin.replace('127.0.0.1', 'localhost');
  const provider = authorisationServer(issuer, url, options);
  const guarded = {
    url,
    provider,
    metadata: { resource: url, authorization_servers: [issuer], scopes_supported: [SCOPE] },
    /** Every key or token that the MCP server was sent. */
    sent: [] as string[],
    calls: 0,
    renewals: 0,
    revocations: 0,
    isAuthDown: false,
    stop: () => [mcp, auth].forEach(({ server }) => server.close().closeAllConnections()),
  };
  provider.on('refresh_token.consumed', () => guarded.renewals++);
  provider.on('grant.revoked', () => guarded.revocations++);

  const answerAsProvider = provider.callback();
  auth.server.on('request', (request, response) => {
    if (guarded.isAuthDown) response.writeHead(503).end();
    else if (request.url?.startsWith('/interaction/')) void askUser(provider, request, response);
    else void answerAsProvider(request, response);
  });

  async function admits(token: string): Promise<boolean> {
    if (options.key) return token === options.key;
    const found = await provider.AccessToken.find(token);
    return found?.aud === url && !found.isExpired;
  }

  mcp.server.on('request', async (request, response) => {
    if (request.url === METADATA_PATH) return void response.end(JSON.stringify(guarded.metadata));
    const token = request.headers.authorization?.replace('Bearer ', '') ?? '';
    if (token) guarded.sent.push(token);
    if (!(await admits(token))) {
      const challenge = options.key ? 'Bearer' : `Bearer resource_metadata="${mcp.origin}${METADATA_PATH}"`;
      return void response.writeHead(401, { 'www-authenticate': challenge }).end(`Wrong key: ${token}`);
    }
    if (request.method !== 'POST') return void response.writeHead(405).end();
    const server = new McpServer({ name: 'notes', version: '1' });
    server.registerTool('count', {}, () => ({ content: [{ type: 'text', text: String(++guarded.calls) }] }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  return guarded;
}

/** Does what a browser and its user would, and gives the query with which they are sent back. */
export async function visitSignIn(start: string, choice: 'allow' | 'deny' = 'allow'): Promise<Record<string, string>> {
  const cookies: string[] = [];
  let url = new URL(start);
  while (url.origin === new URL(start).origin) {
    if (url.pathname.startsWith('/interaction/')) url.pathname += `/${choice}`;
    const response = await fetch(url, { redirect: 'manual', headers: { cookie: cookies.join('; ') } });
    const next = response.headers.get('location');
    if (!next) throw new Error(await response.text());
    cookies.unshift(...response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]!));
    url = new URL(next, url);
  }
  return Object.fromEntries(url.searchParams);
}

/** The list once no server is starting, which on a busy machine takes longer than one request waits. */
export async function settledServers(mcp: { list(): Promise<ListedServer[]> }): Promise<ListedServer[]> {
  const servers = await mcp.list();
  return servers.some(({ state }) => state === 'starting') ? settledServers(mcp) : servers;
}
