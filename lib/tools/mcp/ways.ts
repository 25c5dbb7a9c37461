// The ways to greet a server, in the order in which they are tried.
import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import { httpStatusOf, neverConnected } from './errors';

export interface Way {
  transport: 'stdio' | 'http' | 'sse';
  /** `legacy` is the `initialize` handshake. `auto` asks for 2026-07-28 first, and uses the handshake if refused. */
  mode: 'legacy' | 'auto';
  /** Whether it is worth trying, after the last way failed with this error. */
  follows?(error: unknown): boolean;
  /** Whether its own failure says more about the server than the one before. */
  explains?(error: unknown): boolean;
}

const PROBE_FAILURES = [
  SdkErrorCode.EraNegotiationFailed,
  SdkErrorCode.RequestTimeout,
  SdkErrorCode.ClientHttpForbidden,
];

/** The handshake comes first, since older servers may exit or fall silent at any other first message. */
export const STDIO_WAYS: Way[] = [
  { transport: 'stdio', mode: 'legacy' },
  { transport: 'stdio', mode: 'auto', follows: (error) => error instanceof ProtocolError },
];

export const HTTP_WAYS: Way[] = [
  { transport: 'http', mode: 'auto' },
  {
    // Some older servers and gateways meet a method that they do not know with a 500, a 403 or nonsense.
    transport: 'http',
    mode: 'legacy',
    follows: (error) => error instanceof SdkError && PROBE_FAILURES.includes(error.code) && !neverConnected(error),
    explains: () => true,
  },
  {
    // The statuses at which the protocol says to try the transport of 2024-11-05.
    transport: 'sse',
    mode: 'legacy',
    follows: (error) => error instanceof SdkHttpError && [400, 404, 405].includes(error.status),
    explains: (error) => httpStatusOf(error) === 401,
  },
];
