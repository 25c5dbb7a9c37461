// What an error says of the call that met it. To take a call that ran for one that did not would verify a wrong run
// and let a recovery repeat its effect, so an error leaves the outcome unknown unless it is listed here.
import { ProtocolError, ProtocolErrorCode, SdkError } from '@modelcontextprotocol/client';
import { isJsonObject, tryParseJson, type JsonObject } from '../../text/json';
import { bodyOf, causeOf, httpStatusOf, needsSignIn, neverConnected } from './errors';
import { CONNECTION_LOST } from './http-transport';

/** `refused` is a call that certainly did not run. */
export type CallEnd = { result: JsonObject } | { refused: string; needsSignIn?: boolean } | { unknown: string };

const REFUSING_CODES: number[] = [
  ProtocolErrorCode.ParseError,
  ProtocolErrorCode.InvalidRequest,
  ProtocolErrorCode.MethodNotFound,
  ProtocolErrorCode.InvalidParams,
];

/**
 * These reject the request itself: its form, credentials, address, method, size, media type or rate. Other 4xx can
 * follow the work: a time-out (408, 499), a conflict (409), a failed dependency (424), a proxy's own codes.
 */
const REFUSING_STATUSES = [400, 401, 402, 403, 404, 405, 406, 410, 411, 413, 414, 415, 421, 422, 426, 429, 431];

/** Some servers send a JSON-RPC error under an HTTP status. */
function codeInBody(error: unknown): number | undefined {
  const text = bodyOf(error);
  const body = tryParseJson(text.slice(text.indexOf('{')));
  // An error without the request's id is the transport's, which never handed the request on.
  if (!isJsonObject(body) || (body.id ?? null) === null || !isJsonObject(body.error)) return undefined;
  return typeof body.error.code === 'number' ? body.error.code : undefined;
}

function didNotRun(error: unknown): boolean {
  if (error instanceof ProtocolError) return REFUSING_CODES.includes(error.code);
  const status = httpStatusOf(error);
  if (status === undefined) return neverConnected(error);
  const code = codeInBody(error);
  return code === undefined ? REFUSING_STATUSES.includes(status) : REFUSING_CODES.includes(code);
}

const asksForInput = (error: unknown): boolean =>
  error instanceof SdkError && isJsonObject(error.data) && error.data.resultType === 'input_required';

export function endAfter(error: unknown): CallEnd {
  const cause = causeOf(error);
  if (didNotRun(error)) return { refused: cause, needsSignIn: needsSignIn(error) };
  if (asksForInput(error))
    return { unknown: 'The server asked for the call to be sent again with more input, which Proofrun never does.' };
  if (error instanceof ProtocolError && error.message === CONNECTION_LOST) return { unknown: CONNECTION_LOST };
  const sentence = cause.trimEnd().replace(/\.?$/, '.');
  if (error instanceof ProtocolError) return { unknown: `The server answered with an error: ${sentence}` };
  if (httpStatusOf(error) !== undefined) return { unknown: `The server answered with ${sentence}` };
  return { unknown: `No reply could be read: ${sentence}` };
}
