// The `fetch` for signing in. Its addresses come from other servers' replies, so each is checked first.
import { fetch as undiciFetch } from 'undici';
import { directAgent } from '../../direct-agent';
import { isLoopbackUrl } from '../../text/addresses';
import { quote } from '../../text/wording';

export const REQUEST_MS = 15_000;
const MAX_REPLY_BYTES = 256 * 1024;

/** Tokens travel only over TLS or within this machine, and a server elsewhere cannot point at this machine. */
export function requireSafeAddress(address: string | URL, serverUrl: string): void {
  const { protocol, host, href } = new URL(address);
  const isOnThisMachine = isLoopbackUrl(href);
  if (isOnThisMachine && !isLoopbackUrl(serverUrl))
    throw new Error(`it is on another machine, but points to ${quote(host)} on this one`);
  if (protocol !== 'https:' && !(protocol === 'http:' && isOnThisMachine))
    throw new Error(`${quote(`${protocol}//${host}`)} is not an https address`);
}

function send(serverUrl: string, address: string | URL, init?: RequestInit) {
  requireSafeAddress(address, serverUrl);
  const signal = AbortSignal.timeout(REQUEST_MS);
  return undiciFetch(address, { ...(init as object), dispatcher: directAgent, redirect: 'manual', signal });
}

export const oauthFetch =
  (serverUrl: string) =>
  async (address: string | URL, init?: RequestInit): Promise<Response> => {
    const { body, status } = await send(serverUrl, address, init);
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of body ?? []) {
      bytes += chunk.length;
      if (bytes > MAX_REPLY_BYTES) throw new Error(`a reply from ${new URL(address).host} is too long`);
      chunks.push(chunk);
    }
    // Without the headers, because the client would follow a `Location`.
    return new Response(bytes ? Buffer.concat(chunks) : null, { status });
  };

/** What a server answers to a stranger, which may say where to sign in. One on the older transport takes only GET. */
export async function challengeOf(serverUrl: string): Promise<Response> {
  const headers = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };
  const ping = JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'ping' });
  for (const request of [{ method: 'POST', body: ping }, { method: 'GET' }]) {
    const response = await send(serverUrl, serverUrl, { ...request, headers });
    await response.body?.cancel();
    const challenge = response.headers.get('www-authenticate');
    if (challenge) return new Response(null, { headers: { 'www-authenticate': challenge } });
  }
  return new Response();
}
