// Every HTTP request to a server goes through here. The client is given no means to sign in and sees no refused POST,
// because it would answer a 401 or a 403 by sending the same message again, even a call.
import { SdkErrorCode, SdkHttpError, type FetchLike } from '@modelcontextprotocol/client';
import { boundedFetch } from './bounded-fetch';

export interface Credentials {
  /** The value of the Authorization header, if there is one. */
  authorization(): Promise<string | undefined>;
  /** The server answered 401. Resolves true if the token has been renewed. */
  refused(): Promise<boolean>;
}

const WITHOUT_EFFECT = ['server/discover', 'initialize', 'notifications/initialized', 'tools/list', 'ping'];

const mayRepeat = ({ method, body }: RequestInit): boolean =>
  method !== 'POST' || WITHOUT_EFFECT.includes(JSON.parse(String(body)).method);

async function refusal(response: Response, more = {}): Promise<SdkHttpError> {
  const { status, statusText } = response;
  const text = await response.text();
  return new SdkHttpError(SdkErrorCode.ClientHttpNotImplemented, text, { status, statusText, text, ...more });
}

export function serverFetch(credentials?: Credentials): FetchLike {
  async function send(url: string | URL, init: RequestInit): Promise<Response> {
    const headers = new Headers(init.headers);
    const authorization = await credentials?.authorization();
    if (authorization) headers.set('authorization', authorization);
    return boundedFetch(url, { ...init, headers: [...headers] });
  }

  return async (url, init = {}) => {
    let response = await send(url, init);
    if (response.status === 401 && (await credentials?.refused().catch(() => false))) {
      if (!mayRepeat(init)) throw await refusal(response, { isRenewed: true });
      await response.body?.cancel().catch(() => {});
      response = await send(url, init);
    }
    if (!response.ok && init.method === 'POST') throw await refusal(response);
    return response;
  };
}
