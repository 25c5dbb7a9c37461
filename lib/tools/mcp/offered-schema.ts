// One tool whose schema a provider refuses fails every request of its task. At the top they take only a plain object,
// so alternatives become one set of properties, and the rule between them is told in the tool's description.
import { canonicalJson, isTooDeep, type Json, type JsonObject } from '../../text/json';
import { listAt, objectAt, tidySchema } from './schema-tidy';

const ALTERNATIVES = { anyOf: 'at least one', oneOf: 'exactly one' };
const CONDITIONS = ['not', 'enum', 'const', 'if', 'then', 'else', 'dependentSchemas', 'dependencies', '$ref'];

interface Shape {
  properties: Map<string, Json>;
  required: Json[];
  rules: string[];
}

const distinct = (values: Json[]): Json[] => [...new Map(values.map((one) => [canonicalJson(one), one])).values()];

function joined(shapes: Shape[], join: (schemas: Json[]) => Json): Map<string, Json> {
  const found = new Map<string, Json[]>();
  for (const [name, schema] of shapes.flatMap(({ properties }) => [...properties])) {
    if (!found.has(name)) found.set(name, []);
    found.get(name)!.push(schema);
  }
  const one = (schemas: Json[]) => (schemas.length === 1 ? schemas[0]! : join(schemas));
  return new Map([...found].map(([name, schemas]) => [name, one(distinct(schemas))]));
}

/** As one schema, unless two of them use the same keyword differently. */
function allOf(schemas: Json[]): Json {
  const keywords = distinct(schemas.flatMap((schema) => Object.entries(objectAt(schema))));
  const merged: JsonObject = Object.assign({}, ...schemas);
  return keywords.length === Object.keys(merged).length ? merged : { ...objectAt(schemas[0]), allOf: schemas.slice(1) };
}

/** An alternative as the model is told it: a property that is offered as it stands here needs only its name. */
function inBrief(branch: JsonObject, offered: Map<string, Json>): string {
  const brief = { ...branch };
  delete brief.type;
  const isOffered = (name: string, schema: Json) => canonicalJson(offered.get(name) ?? null) === canonicalJson(schema);
  if (branch.properties)
    brief.properties = Object.fromEntries(
      Object.entries(objectAt(branch.properties)).map(([name, one]) => [name, isOffered(name, one) ? {} : one]),
    );
  return JSON.stringify(brief);
}

function eitherOf(branches: JsonObject[], howMany: string, own: Shape): Shape {
  const shapes = branches.map(shapeOf);
  const properties = joined(shapes, (anyOf) => ({ anyOf }));
  // What one alternative demands of a shared property does not hold for the others.
  for (const name of own.properties.keys())
    if (!shapes.every((shape) => shape.properties.has(name))) properties.delete(name);
  const forms = branches.map((branch) => inBrief(branch, properties)).join(' or ');
  return {
    properties,
    required: shapes[0]!.required.filter((name) => shapes.every(({ required }) => required.includes(name))),
    rules: [`The arguments must fit ${howMany} of these schemas: ${forms}`],
  };
}

function shapeOf(schema: JsonObject): Shape {
  const conditions = Object.entries(schema).filter(([key]) => CONDITIONS.includes(key));
  const own: Shape = {
    properties: new Map(Object.entries(objectAt(schema.properties))),
    required: listAt(schema.required),
    rules: conditions.length ? [`The arguments must also fit: ${JSON.stringify(Object.fromEntries(conditions))}`] : [],
  };
  const shapes = [own, ...listAt(schema.allOf).map(objectAt).map(shapeOf)];
  for (const [keyword, howMany] of Object.entries(ALTERNATIVES)) {
    const branches = listAt(schema[keyword]).map(objectAt);
    if (branches.length) shapes.push(eitherOf(branches, howMany, own));
  }
  const properties = joined(shapes, allOf);
  for (const branch of [schema.then, schema.else])
    for (const [name, property] of Object.entries(objectAt(objectAt(branch).properties)))
      if (!properties.has(name)) properties.set(name, property);
  return {
    properties,
    required: distinct(shapes.flatMap(({ required }) => required)),
    rules: shapes.flatMap(({ rules }) => rules),
  };
}

/** Only the names of its arguments, for a schema that is nested too deeply to be stored. */
const outline = ({ properties, required }: JsonObject): JsonObject => ({
  properties: Object.fromEntries(Object.keys(objectAt(properties)).map((name) => [name, {}])),
  required: listAt(required).filter((name) => typeof name === 'string'),
});

/** The schema to offer, and in `rules` what it can no longer say. The server still checks its own. */
export function offeredSchema(given: JsonObject): { schema: JsonObject; rules: string[] } {
  const schema = tidySchema(isTooDeep(given) ? outline(given) : given);
  const { properties, required, rules } = shapeOf(schema);
  for (const keyword of ['allOf', 'required', ...Object.keys(ALTERNATIVES), ...CONDITIONS]) delete schema[keyword];
  // Google refuses a required name that is no property, and LM Studio an object without `properties`.
  for (const name of required.map(String)) if (!properties.has(name)) properties.set(name, {});
  return {
    schema: {
      ...schema,
      type: 'object',
      properties: Object.fromEntries(properties),
      ...(required.length > 0 && { required }),
    },
    rules,
  };
}
