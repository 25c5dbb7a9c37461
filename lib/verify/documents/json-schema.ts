import Ajv, { type ErrorObject, type FuncKeywordDefinition, type Options, type ValidateFunction } from 'ajv';
import addFormats from 'ajv-formats';
import Ajv2019 from 'ajv/dist/2019';
import Ajv2020 from 'ajv/dist/2020';
import Decimal from 'decimal.js';
import { RE2JS } from 're2js';
import type { JsonObject } from '../../text/json';
import { messageOf, quote, shorten } from '../../text/wording';

/** A class at each end, so that a hyphen beside it makes no range. */
const SPACE = String.raw`\s\v\x{feff}\p{Z}\s`;

/** JSON Schema's `\s` is JavaScript's, which has the no-break space; RE2's is ASCII. */
const withUnicodeSpaces = (pattern: string) =>
  pattern.replace(/\\.|\[(?:\\.|[^\]\\])*\]/gs, (token) => {
    if (token.startsWith('[')) return token.replace(/\\./gs, (escape) => (escape === '\\s' ? SPACE : escape));
    return { '\\s': `[${SPACE}]`, '\\S': `[^${SPACE}]` }[token] ?? token;
  });

/** RE2 matches in linear time, so no pattern can stall a verification. */
function linearRegExp(pattern: string) {
  try {
    const compiled = RE2JS.compile(withUnicodeSpaces(RE2JS.translateRegExp(pattern)));
    return { test: (text: string) => compiled.matcher(text).find(), toString: () => pattern };
  } catch (error) {
    throw new Error(
      `the pattern ${quote(pattern)} cannot be used; lookaround and backreferences are not allowed (${messageOf(error)})`,
    );
  }
}

// With no `loadSchema`, a remote reference is an error and is never fetched.
const OPTIONS: Options = {
  strict: false,
  strictSchema: true,
  strictNumbers: true,
  allowMatchingProperties: true, // its check would run patterns on the backtracking engine
  ownProperties: true,
  logger: false,
  code: { regExp: Object.assign(linearRegExp, { code: 'linearRegExp' }) },
};

/** In binary, 149999.99 is no multiple of 0.01. */
const MULTIPLE_OF: FuncKeywordDefinition = {
  keyword: 'multipleOf',
  type: 'number',
  errors: false,
  error: { message: ({ schema }) => `must be a multiple of ${schema}` },
  validate: (step: number, value: number) => new Decimal(value).mod(step).isZero(),
};

const DRAFTS = { '2020-12': Ajv2020, '2019-09': Ajv2019, 'draft-07': Ajv };

function compileAs(Draft: (typeof DRAFTS)[keyof typeof DRAFTS], schema: JsonObject): ValidateFunction {
  const ajv = new Draft(OPTIONS).removeKeyword('multipleOf').addKeyword(MULTIPLE_OF);
  addFormats(ajv);
  return ajv.compile(schema);
}

/** Throws when the schema cannot be applied. One that names no draft may be of 2020-12 or of draft 7. */
export function compileSchema({ $schema, ...schema }: JsonObject): ValidateFunction {
  if ('$async' in schema) throw new Error('unknown keyword: "$async"');
  if ($schema !== undefined) {
    const draft = Object.entries(DRAFTS).find(([name]) => String($schema).includes(name));
    if (!draft) throw new Error(`$schema must name one of the drafts ${Object.keys(DRAFTS).join(', ')}`);
    return compileAs(draft[1], schema);
  }
  try {
    return compileAs(Ajv2020, schema);
  } catch (error) {
    try {
      return compileAs(Ajv, schema);
    } catch {
      throw error;
    }
  }
}

/** Why a schema cannot be applied, or null. */
export function schemaProblem(schema: JsonObject): string | null {
  try {
    compileSchema(schema)(null); // a reference that leads only to itself shows when it is followed
    return null;
  } catch (error) {
    return `This is not a JSON Schema that can be used: ${shorten(messageOf(error).replace('strict mode: ', ''), 400)}.`;
  }
}

export function describeSchemaError({ instancePath, message, params }: ErrorObject): string {
  const detail = params.additionalProperty ?? params.allowedValues ?? params.allowedValue;
  return shorten(
    `${instancePath || 'the document'} ${message}${detail === undefined ? '' : ` (${JSON.stringify(detail)})`}`,
    300,
  );
}
