import { isSafeNumber, parse } from 'lossless-json';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export const MAX_JSON_DEPTH = 64;

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function isTooDeep(value: unknown, depth = 1): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > MAX_JSON_DEPTH || Object.values(value).some((item) => isTooDeep(item, depth + 1));
}

/** A number that a double cannot hold stays the string of its digits, rather than become another number. */
export const keepDigits = (digits: string): number | string => (isSafeNumber(digits) ? Number(digits) : digits);

/** For what tools are sent and return. There a long fraction is a double written out, and a long integer is an id. */
export const keepIntegers = (digits: string): number | string =>
  /^-?\d+\.\d+$/.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : keepDigits(digits);

/** Throws a SyntaxError for what is no JSON or repeats a key, and a RangeError for what is nested too deeply. */
export function parseJson(text: string, parseNumber: (digits: string) => Json = keepDigits): Json {
  const tooDeep = () => new RangeError(`The JSON is nested more than ${MAX_JSON_DEPTH} levels deep.`);
  let value;
  try {
    value = parse(text, null, parseNumber);
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
  if (isTooDeep(value)) throw tooDeep();
  return value as Json;
}

export function tryParseJson(text: string, parseNumber = keepDigits): Json | undefined {
  try {
    return parseJson(text, parseNumber);
  } catch {
    return undefined;
  }
}

/** JSON that is equal for equal values, whatever the order of their keys. */
export const canonicalJson = (value: unknown): string =>
  JSON.stringify(value, (_, item: unknown) =>
    isJsonObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
