import { Agent, fetch as undiciFetch } from 'undici';
import { messageOf } from '../text/wording';
import { ProviderError, wordsOf } from './provider-error';

export interface ProviderRequest {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

// No time-outs of its own, since a large model can take minutes to load; and it reads no proxy variable.
const agent = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** A lost connection as a ProviderError. An abort stays what it is. */
export function connectionError(error: unknown, signal: AbortSignal): unknown {
  if (signal.aborted || error instanceof ProviderError) return error;
  let cause = error as NodeJS.ErrnoException;
  while (cause.cause instanceof Error) cause = cause.cause;
  return new ProviderError(messageOf(cause) || (cause.code ?? ''), { code: cause.code });
}

/** Providers quote a key that they refuse, and their words are stored with the task. */
function withoutKeys(text: string, { headers = {} }: ProviderRequest): string {
  const keys = Object.entries(headers)
    .filter(([name]) => /^authorization$|api-key$/i.test(name))
    .map(([, value]) => value.replace(/^Bearer /, '').trim());
  // Local servers take placeholders such as "x" or "ollama", which are no secret and occur in ordinary words.
  return keys.filter((key) => key.length >= 8).reduce((rest, key) => rest.replaceAll(key, '[key]'), text);
}

/** Every request to a provider leaves through here. It follows no redirect, and resolves only with a success. */
export async function send(url: string, request: ProviderRequest): Promise<Response> {
  try {
    const response = await undiciFetch(url, { ...request, dispatcher: agent, redirect: 'manual' });
    if (response.ok) return response as unknown as Response;
    const facts = { status: response.status, retryAfter: response.headers.get('retry-after') };
    throw new ProviderError(withoutKeys(wordsOf(await response.text()), request), facts);
  } catch (error) {
    throw connectionError(error, request.signal);
  }
}
