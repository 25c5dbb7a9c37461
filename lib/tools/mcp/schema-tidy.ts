// Rewrites a JSON Schema of any draft in the plain form of 2020-12 that providers take, at every depth.
import { unescape } from 'node:querystring';
import { isJsonObject, type Json, type JsonObject } from '../../text/json';

const ONE_SCHEMA = ['items', 'additionalProperties', 'contains', 'propertyNames', 'not', 'if', 'then', 'else'];
const SCHEMA_LISTS = ['anyOf', 'oneOf', 'allOf', 'prefixItems'];
const SCHEMA_MAPS = ['properties', 'patternProperties', 'dependentSchemas'];
const NOT_FOR_MODELS = ['$schema', '$id', '$comment', '$defs', 'definitions', 'x-mcp-header'];
const MAY_BE_NULL = ['default', 'const'];
/** Past these, references stay references, so that a small schema cannot grow into a huge one. */
const INLINING = { depth: 6, characters: 50_000 };

export const listAt = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
export const objectAt = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});

function pointedAt(root: JsonObject, reference: string): Json | undefined {
  if (!/^#(\/|$)/.test(reference)) return undefined;
  let found: Json | undefined = root;
  for (const step of reference.split('/').slice(1)) {
    const key = unescape(step).replaceAll('~1', '/').replaceAll('~0', '~');
    found = Array.isArray(found) ? found[Number(key)] : objectAt(found)[key];
  }
  return found;
}

function mendArray(schema: JsonObject): void {
  if (Array.isArray(schema.items)) {
    schema.prefixItems = schema.items;
    schema.items = schema.additionalItems ?? true;
  }
  delete schema.additionalItems;
  if (schema.items === false) {
    const members = listAt(schema.prefixItems);
    schema.maxItems ??= members.length;
    schema.items = members.length ? { anyOf: members } : {};
  }
  if (schema.items === true || [schema.type].flat().includes('array')) schema.items = objectAt(schema.items);
}

function mendObject(schema: JsonObject): void {
  // Draft 3 marks a property as required on the property itself.
  const properties = Object.entries(objectAt(schema.properties)).filter(([, property]) => property !== false);
  const marked = properties.filter(([, property]) => objectAt(property).required === true).map(([name]) => name);
  const required = [...new Set([...listAt(schema.required).map(String), ...marked])];
  delete schema.required;
  if (required.length) schema.required = required;
  if (schema.properties !== undefined) schema.properties = Object.fromEntries(properties);
}

/** Draft 4 has a flag where later ones have the bound. */
function mendBound(schema: JsonObject, bound: string, exclusive: string): void {
  const flag = schema[exclusive];
  if (typeof flag !== 'boolean') return;
  delete schema[exclusive];
  if (!flag || schema[bound] === undefined) return;
  schema[exclusive] = schema[bound];
  delete schema[bound];
}

/** References are written out, since some providers drop them. Those that cannot be, such as loops, go to `$defs`. */
export function tidySchema(root: JsonObject): JsonObject {
  const keptNames = new Map<string, string>();
  let room = INLINING.characters;

  function tidyReference(reference: string, beside: JsonObject, trail: string[]): JsonObject {
    const target = pointedAt(root, reference);
    if (!isJsonObject(target)) return tidy(beside, trail);
    if (room > 0 && trail.length <= INLINING.depth && !trail.includes(reference)) {
      room -= JSON.stringify(target).length;
      const isAnnotated = !('properties' in beside || 'required' in beside);
      const joined = isAnnotated ? { ...target, ...beside } : { ...beside, allOf: [target, ...listAt(beside.allOf)] };
      return tidy(joined, [...trail, reference]);
    }
    if (!keptNames.has(reference)) keptNames.set(reference, `shape${keptNames.size + 1}`);
    return { ...tidy(beside, trail), $ref: `#/$defs/${keptNames.get(reference)}` };
  }

  function tidy(given: Json | undefined, trail: string[]): JsonObject {
    const { $ref, ...rest } = objectAt(given);
    if (typeof $ref === 'string') return tidyReference($ref, rest, trail);
    const schema = Object.fromEntries(
      Object.entries(rest).filter(([key, value]) =>
        value === null ? MAY_BE_NULL.includes(key) : !NOT_FOR_MODELS.includes(key),
      ),
    );
    mendArray(schema);
    mendObject(schema);
    mendBound(schema, 'minimum', 'exclusiveMinimum');
    mendBound(schema, 'maximum', 'exclusiveMaximum');
    const inner = (value: Json) => tidy(value, trail);
    for (const [key, value] of Object.entries(schema)) {
      if (ONE_SCHEMA.includes(key) && isJsonObject(value)) schema[key] = inner(value);
      if (SCHEMA_LISTS.includes(key)) schema[key] = listAt(value).map(inner);
      if (SCHEMA_MAPS.includes(key))
        schema[key] = Object.fromEntries(Object.entries(objectAt(value)).map(([name, one]) => [name, inner(one)]));
    }
    return schema;
  }

  const schema = tidy(root, ['#']);
  const $defs: JsonObject = {};
  // The map grows while it is read.
  for (const [reference, name] of keptNames) $defs[name] = tidy(pointedAt(root, reference), [reference]);
  return keptNames.size ? { ...schema, $defs } : schema;
}
