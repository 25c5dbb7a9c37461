// Since revision 2026-07-28 a schema can mark arguments with `x-mcp-header`, and the server then refuses a call that
// does not repeat them as headers. The client does this only in `callTool`, which may send a call twice.
import { isJsonObject, type Json } from '../../text/json';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const VISIBLE_ASCII = /^[!-~]([ -~]*[!-~])?$/;
const LOOKS_ENCODED = /^=\?base64\?.*\?=$/;

const encoded = (text: string): string =>
  VISIBLE_ASCII.test(text) && !LOOKS_ENCODED.test(text) ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;

export function paramHeaders(schema: Json | undefined, value: Json | undefined): Record<string, string> {
  if (!isJsonObject(schema) || value === undefined || value === null) return {};
  const { properties, 'x-mcp-header': name } = schema;
  if (typeof value !== 'object')
    return typeof name === 'string' && HEADER_NAME.test(name) ? { [`Mcp-Param-${name}`]: encoded(String(value)) } : {};
  if (!isJsonObject(properties) || !isJsonObject(value)) return {};
  return Object.assign({}, ...Object.entries(value).map(([key, member]) => paramHeaders(properties[key], member)));
}
