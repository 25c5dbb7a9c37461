// What an error says of the call that met it. To take a call that ran for one that did not would verify a wrong run
// and let a recovery repeat its effect, so an error leaves the outcome unknown unless it is listed here.
import { StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ErrorCode, McpError } from '@modelcontextprotocol/sdk/types.js';
import { isJsonObject, tryParseJson, type JsonObject } from '../../text/json';
import { messageOf } from '../../text/wording';

/** `refused` is a call that certainly did not run. */
export type CallEnd = { result: JsonObject } | { refused: string } | { unknown: string };

const REFUSING_CODES: number[] = [
  ErrorCode.ParseError,
  ErrorCode.InvalidRequest,
  ErrorCode.MethodNotFound,
  ErrorCode.InvalidParams,
];

/**
 * These reject the request itself: its form, credentials, address, method, size, media type or rate. Other 4xx can
 * follow the work: a time-out (408, 499), a conflict (409), a failed dependency (424), a proxy's own codes.
 */
const REFUSING_STATUSES = [400, 401, 402, 403, 404, 405, 406, 407, 410, 411, 413, 414, 415, 421, 422, 426, 429, 431];

/** No connection was made, so nothing was sent. */
const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];

/** Some servers send a JSON-RPC error under an HTTP status. The client keeps that body only in its message. */
function codeInBody({ message }: StreamableHTTPError): number | undefined {
  const body = tryParseJson(message.slice(message.indexOf('{')));
  // An error without the request's id is the transport's, which never handed the request on.
  if (!isJsonObject(body) || (body.id ?? null) === null || !isJsonObject(body.error)) return undefined;
  return typeof body.error.code === 'number' ? body.error.code : undefined;
}

function didNotRun(error: unknown): boolean {
  if (error instanceof McpError) return REFUSING_CODES.includes(error.code);
  if (error instanceof StreamableHTTPError) {
    const code = codeInBody(error);
    return code === undefined ? REFUSING_STATUSES.includes(error.code ?? 0) : REFUSING_CODES.includes(code);
  }
  return NEVER_CONNECTED.includes((error as { cause?: NodeJS.ErrnoException }).cause?.code ?? '');
}

export const causeOf = (error: unknown): string =>
  messageOf(error instanceof Error && error.cause instanceof Error ? error.cause : error);

export function endAfter(error: unknown): CallEnd {
  const cause = causeOf(error);
  if (didNotRun(error)) return { refused: cause };
  const sentence = cause.trimEnd().replace(/\.?$/, '.');
  if (error instanceof McpError) return { unknown: `The server answered with an error: ${sentence}` };
  if (error instanceof StreamableHTTPError && (error.code ?? 0) > 0)
    return { unknown: `The server answered with status ${error.code}: ${sentence}` };
  return { unknown: `No reply could be read: ${sentence}` };
}
