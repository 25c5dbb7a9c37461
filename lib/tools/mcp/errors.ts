// Reads the client's errors.
import { STATUS_CODES } from 'node:http';
import { ProtocolError, SdkHttpError, SseError } from '@modelcontextprotocol/client';
import { messageOf } from '../../text/wording';

/** No connection was made, so nothing was sent. */
const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];

const rootOf = (error: unknown): unknown =>
  error instanceof Error && error.cause instanceof Error ? rootOf(error.cause) : error;

export const neverConnected = (error: unknown): boolean =>
  NEVER_CONNECTED.includes((rootOf(error) as NodeJS.ErrnoException | undefined)?.code ?? '');

export function httpStatusOf(error: unknown): number | undefined {
  if (error instanceof SdkHttpError) return error.status;
  return error instanceof SseError ? error.code : undefined;
}

export const bodyOf = (error: unknown): string => (error instanceof SdkHttpError ? String(error.data.text ?? '') : '');

const isRenewed = (error: unknown): boolean => error instanceof SdkHttpError && error.data.isRenewed === true;

export const needsSignIn = (error: unknown): boolean => httpStatusOf(error) === 401 && !isRenewed(error);

/** With the HTTP status or the JSON-RPC code, where there is one. */
export function causeOf(error: unknown): string {
  const status = httpStatusOf(error);
  if (status !== undefined) {
    const heading = `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
    if (isRenewed(error)) return `${heading}. The sign-in has been renewed, so the call can be made again.`;
    return [heading, bodyOf(error).trim()].filter(Boolean).join(': ');
  }
  if (error instanceof ProtocolError)
    return `MCP error ${error.code}: ${error.message.replace(/^MCP error -?\d+: /, '')}`;
  return messageOf(rootOf(error));
}
