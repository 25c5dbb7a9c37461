import { Ajv2020 } from 'ajv/dist/2020';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { offeredSchema } from './offered-schema';

const text = { type: 'string' };
const number = { type: 'number' };
const object = (properties: object, more = {}) => ({ type: 'object', properties, ...more });
const offered = (schema: object) => offeredSchema(schema as never);
const compiled = (schema: object) => new Ajv2020({ strict: false }).compile(schema);

test('a plain schema is offered as it is, whatever its properties and examples are called', () => {
  const schema = object(
    { anyOf: text, $ref: text, definitions: { type: 'object', default: { type: 'array', $id: null } } },
    { required: ['anyOf'], additionalProperties: false },
  );
  expect(offered(schema)).toEqual({ schema, rules: [] });
});

test('alternatives become one object, and the model is told how they differ', () => {
  const { schema, rules } = offered({
    oneOf: [
      object({ by: { const: 'id' }, id: number }, { required: ['by', 'id'] }),
      object({ by: { const: 'name' }, name: text }, { required: ['by', 'name'] }),
    ],
  });
  expect(schema).toEqual(
    object({ by: { anyOf: [{ const: 'id' }, { const: 'name' }] }, id: number, name: text }, { required: ['by'] }),
  );
  expect(rules).toEqual([
    'The arguments must fit exactly one of these schemas: {"properties":{"by":{"const":"id"},"id":{}},"required":["by","id"]} or {"properties":{"by":{"const":"name"},"name":{}},"required":["by","name"]}',
  ]);
});

test('allOf is merged, and a condition is told', () => {
  const { schema, rules } = offered({
    allOf: [{ $ref: '#/$defs/a' }, object({ a: { minLength: 1 }, b: number }, { required: ['b', 'c'] })],
    not: { required: ['d'] },
    $defs: { a: object({ a: text }, { required: ['a'] }) },
  });
  expect(schema).toEqual(object({ a: { ...text, minLength: 1 }, b: number, c: {} }, { required: ['a', 'b', 'c'] }));
  expect(rules).toEqual(['The arguments must also fit: {"not":{"required":["d"]}}']);
});

test.each([
  [{ type: 'array' }, { type: 'array', items: {} }],
  [{ anyOf: [{ type: ['array', 'null'] }] }, { anyOf: [{ type: ['array', 'null'], items: {} }] }],
  [
    { type: 'array', items: [text, number], additionalItems: false },
    { type: 'array', prefixItems: [text, number], items: { anyOf: [text, number] }, maxItems: 2 },
  ],
  [{ minimum: 0, exclusiveMinimum: true, description: null }, { exclusiveMinimum: 0 }],
  [object({ a: { ...text, required: true }, b: true, c: false }), object({ a: text, b: {} }, { required: ['a'] })],
  [
    { $ref: '#/definitions/a%20b', description: 'Who' },
    { ...text, description: 'Who' },
  ],
  [{ $ref: 'other.json', description: 'Who' }, { description: 'Who' }],
])('%j is offered as %j', (given, expected) => {
  const { schema } = offered(object({ value: given }, { definitions: { 'a b': text } }));
  expect(schema).toEqual(object({ value: expected }));
});

test('a reference in a loop still leads somewhere once the alternatives are gone', () => {
  const node = object({ name: text, next: { $ref: '#/anyOf/0/properties/node' } });
  const fits = compiled(offered({ anyOf: [object({ node })] }).schema);
  const chain = (name: unknown) => ({ node: { next: { next: { next: { name } } } } });
  expect([fits(chain('a')), fits(chain(1))]).toEqual([true, false]);
});

test('references that double at each step do not blow the schema up', () => {
  const twice = (at: number) => object({ a: { $ref: `#/$defs/${at + 1}` }, b: { $ref: `#/$defs/${at + 1}` } });
  const $defs = Object.fromEntries(Array.from({ length: 60 }, (_, at) => [at, twice(at)]));
  expect(JSON.stringify(offered({ $ref: '#/$defs/0', $defs }).schema).length).toBeLessThan(100_000);
});

test('arguments that fit the server’s schema fit the offered one, which is plain at the top', () => {
  const names = ['a', 'b', 'c'];
  const property = fc.constantFrom(text, number, { const: 1 }, { type: 'array' });
  const plain = fc
    .record({ properties: fc.dictionary(fc.constantFrom(...names), property), required: fc.subarray(names) })
    .map(({ properties, required }) => object(properties, { required }));
  const keyword = fc.constantFrom('anyOf', 'oneOf', 'allOf');
  const values = fc.dictionary(fc.constantFrom(...names), fc.constantFrom<unknown>('x', 1, 2, []), { minKeys: 2 });
  const ajv = new Ajv2020({ strict: false });
  let fitting = 0;
  const holds = fc.property(keyword, fc.array(plain, { minLength: 1, maxLength: 3 }), values, (key, list, input) => {
    // Each alternative is closed, as generated ones are: an open one takes anything for the others' properties.
    const given = { [key]: list.map((branch) => ({ ...branch, additionalProperties: key === 'allOf' })) };
    const { schema } = offered(given);
    expect(Object.keys(schema).filter((name) => name !== 'required')).toEqual(['type', 'properties']);
    if (!ajv.validate(given, input)) return;
    fitting++;
    expect(ajv.validate(schema, input)).toBe(true);
  });
  fc.assert(holds, { seed: 1, numRuns: 200 });
  expect(fitting).toBeGreaterThan(5);
});
