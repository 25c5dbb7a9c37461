import type { Difference } from '../contract/verification';
import { isJsonObject, keepDigits, keepIntegers, type Json } from '../text/json';
import { shorten } from '../text/wording';

/** A request keeps every digit of a long fraction, as text, where a tool's JSON has the nearest double. */
const isSameFraction = (expected: Json, actual: Json | undefined) =>
  typeof expected === 'string' &&
  /^-?\d+\.\d+$/.test(expected) &&
  keepDigits(expected) === expected &&
  keepIntegers(expected) === actual;

/** Where `actual` fails to contain `expected`: objects by subset, arrays element by element with equal length. */
export function differences(expected: Json, actual: Json | undefined, path = ''): Difference[] {
  if (isJsonObject(expected) && isJsonObject(actual)) {
    return Object.entries(expected).flatMap(([key, value]) =>
      differences(value, Object.hasOwn(actual, key) ? actual[key] : undefined, path ? `${path}.${key}` : key),
    );
  }
  if (Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length) {
    return expected.flatMap((item, index) => differences(item, actual[index], `${path}[${index}]`));
  }
  if (expected === actual || isSameFraction(expected, actual)) return [];
  return [actual === undefined ? { path, expected } : { path, expected, actual }];
}

export const preview = (value: Json | undefined): string =>
  value === undefined ? 'missing' : shorten(JSON.stringify(value), 160);

export function describeDifferences([first, ...others]: Difference[]): string {
  const more = others.length ? ` (and ${others.length} more)` : '';
  return `${first!.path || 'it'} is ${preview(first!.actual)}, not ${preview(first!.expected)}${more}`;
}
