import { z } from 'zod';
import { counted, didYouMean, grouped, quote } from '../text/wording';
import { MAX_ISSUES, refuseIssues, type Issue } from './errors';

const TYPE_NAMES: Record<string, string> = {
  string: 'text', number: 'a number', int: 'a whole number', boolean: 'true or false',
  array: 'a list', object: 'an object', record: 'an object',
}; // prettier-ignore

function bound(origin: string, limit: number): string {
  if (origin === 'string') return counted(limit, 'character');
  return origin === 'array' ? counted(limit, 'item') : grouped(limit);
}

/** An object's fields, each followed by its own as `field.inner`. */
function fieldsOf(schema: unknown): string[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodPrefault) return fieldsOf(schema.unwrap());
  if (!(schema instanceof z.ZodObject)) return [];
  return Object.entries(schema.shape).flatMap(([name, inner]) => [
    name,
    ...fieldsOf(inner).map((key) => `${name}.${key}`),
  ]);
}

function adviceFor(key: string, fields: string[]): string {
  const home = fields.find((field) => field.endsWith(`.${key}`))?.slice(0, -key.length - 1);
  return home ? ` It belongs under ${quote(home)}.` : didYouMean(key, fields);
}

/** Zod's messages speak of types; these speak to whoever filled in the field. */
const inWords: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined
        ? 'This is required.'
        : `This must be ${TYPE_NAMES[issue.expected] ?? issue.expected}.`;
    case 'invalid_value':
      return `This must be one of: ${issue.values.join(', ')}.`;
    case 'too_big':
      return `The limit is ${bound(issue.origin, Number(issue.maximum))}.`;
    case 'too_small':
      return `This needs ${issue.inclusive ? 'at least' : 'more than'} ${bound(issue.origin, Number(issue.minimum))}.`;
    case 'unrecognized_keys':
      return fieldsOf(issue.inst).join();
    default:
      return undefined;
  }
};

export const formatPath = (path: readonly PropertyKey[]): string =>
  path.map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index ? '.' : ''}${String(key)}`)).join('');

function toIssues(issue: z.core.$ZodIssue): Issue[] {
  if (issue.code !== 'unrecognized_keys') return [{ path: formatPath(issue.path), message: issue.message }];
  const fields = issue.message.split(','); // as `inWords` left them
  return issue.keys.slice(0, MAX_ISSUES).map((key) => ({
    path: formatPath([...issue.path, key]),
    message: `There is no field ${quote(key)}.${adviceFor(key, fields)}`,
  }));
}

export type Validated<T> = { value: T; issues?: undefined } | { value?: undefined; issues: Issue[] };

export function validate<T>(schema: z.ZodType<T>, input: unknown): Validated<T> {
  const result = schema.safeParse(input, { error: inWords });
  return result.success ? { value: result.data } : { issues: result.error.issues.flatMap(toIssues) };
}

export function parseOrRefuse<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = validate(schema, input);
  if (result.issues) throw refuseIssues(result.issues);
  return result.value;
}
