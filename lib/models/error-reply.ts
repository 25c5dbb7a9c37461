// Reads an error as providers shape it, in a response's body or inside a stream.
import { isJsonObject, tryParseJson } from '../text/json';
import { ProviderError, type Facts } from './provider-error';

/** The words in a string, `{message}`, `{error}`, `{detail}` or a list of them, with those that a router passes on. */
export function wordsOf(error: unknown): string {
  if (typeof error === 'string') {
    const json = tryParseJson(error);
    return typeof json === 'object' && json ? wordsOf(json) : error;
  }
  if (Array.isArray(error)) return error.map(wordsOf).join('; ');
  if (!isJsonObject(error)) return String(error);
  const inner = error.error ?? error.message ?? error.detail;
  const words = inner ? wordsOf(inner) : JSON.stringify(error);
  const passedOn = isJsonObject(error.metadata) && error.metadata.raw;
  return passedOn ? `${words}: ${wordsOf(passedOn)}` : words;
}

const WRAPPERS = ['error', 'response', 'innererror', 'details', 'metadata', 'raw'];
const DEEPEST = 8;

/** The error and those inside it, outermost first. */
function layersOf(error: unknown, depth = 0): Record<string, unknown>[] {
  const value = typeof error === 'string' ? tryParseJson(error) : error;
  if (depth > DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((one) => layersOf(one, depth + 1));
  return isJsonObject(value) ? [value, ...WRAPPERS.flatMap((key) => layersOf(value[key], depth + 1))] : [];
}

/** Inside a stream the status is already 200, so the error's own code stands for it. */
function statusIn(labels: string[]): number | undefined {
  const status = labels.find((label) => /^[45]\d\d$/.test(label));
  if (status) return Number(status);
  if (labels.some((label) => /rate_?limit|too_many_requests|resource_exhausted/i.test(label))) return 429;
  return labels.some((label) => /overloaded/i.test(label)) ? 529 : undefined;
}

function millisecondsIn(retryAfter = ''): number {
  return /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
}

interface ErrorResponse {
  status?: number;
  headers?: Record<string, string | string[] | undefined>;
}

export function errorIn(body: unknown, { status, headers = {} }: ErrorResponse = {}): ProviderError {
  const layers = layersOf(body);
  const valuesOf = (...keys: string[]) =>
    layers
      .flatMap((layer) => keys.map((key) => layer[key]))
      .flatMap((value) => (typeof value === 'string' || typeof value === 'number' ? [String(value)] : []));
  const labels = valuesOf('code', 'type', 'status', 'reason', 'error_type');
  const delay = [
    parseFloat(String(headers['retry-after-ms'])),
    millisecondsIn(headers['retry-after']?.toString()),
    // Google's, such as "12s".
    parseFloat(valuesOf('retryDelay')[0] ?? '') * 1000,
  ].find(Number.isFinite);
  const facts: Facts = {
    status: status ?? statusIn(labels),
    labels,
    parameter: valuesOf('param')[0],
    retryAfterMs: delay === undefined ? undefined : Math.max(0, delay),
  };
  return new ProviderError(wordsOf(body), facts);
}
