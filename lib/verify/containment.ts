import type { Difference } from '../contract/verification';
import { isJsonObject, type Json } from '../text/json';
import { shorten } from '../text/wording';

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
  if (expected === actual) return [];
  return [actual === undefined ? { path, expected } : { path, expected, actual }];
}

export const preview = (value: Json | undefined): string =>
  value === undefined ? 'missing' : shorten(JSON.stringify(value), 160);

export function describeDifferences([first, ...others]: Difference[]): string {
  const more = others.length ? ` (and ${others.length} more)` : '';
  return `${first!.path || 'it'} is ${preview(first!.actual)}, not ${preview(first!.expected)}${more}`;
}
