import { isRecord } from '../json/values.ts';
import type { JsonSchema } from './model.ts';
import type { Quirks } from './providers.ts';

const SCHEMA_MAPS = ['properties', 'patternProperties', '$defs', 'definitions'];
const UNIONS = ['anyOf', 'oneOf', 'allOf'];
const SUBSCHEMAS = ['items', 'prefixItems', 'additionalProperties', 'not', ...UNIONS];
const GRAMMAR_BREAKERS = ['pattern', 'maxLength', 'maxItems'];
const ANY_ITEM = ['string', 'number', 'boolean', 'object'].map((type) => ({ type }));

/**
 * A tool's schema in a form that the provider accepts. It may allow more than the original,
 * which is harmless: arguments are always validated against the original.
 */
export function portableSchema(root: JsonSchema, quirks: Quirks): JsonSchema {
  function rewrite(source: unknown, references: string[]): unknown {
    if (Array.isArray(source)) return source.map((item) => rewrite(item, references));
    if (!isRecord(source)) return source;
    const { $schema, ...schema } = source;

    if (quirks.refusesRecursiveSchemas) {
      const { $ref, ...rest } = schema;
      if (typeof $ref === 'string') {
        if (references.includes($ref)) return { type: 'object', ...rest };
        return rewrite({ ...resolve(root, $ref), ...rest }, [...references, $ref]);
      }
      delete schema.$defs;
      delete schema.definitions;
    }
    if (quirks.compilesSchemas) for (const keyword of GRAMMAR_BREAKERS) delete schema[keyword];
    if ([schema.type].flat().includes('array')) schema.items ??= {};
    if (quirks.needsSchemaTypes && source !== root) stateType(schema);

    for (const keyword of SUBSCHEMAS) if (schema[keyword]) schema[keyword] = rewrite(schema[keyword], references);
    for (const keyword of SCHEMA_MAPS) {
      const map = schema[keyword];
      if (!isRecord(map)) continue;
      schema[keyword] = Object.fromEntries(Object.entries(map).map(([key, item]) => [key, rewrite(item, references)]));
    }
    return schema;
  }
  return asOneObject(rewrite(root, ['#']) as JsonSchema, root);
}

function resolve(root: JsonSchema, reference: string): JsonSchema {
  const keys = reference.split('/').slice(1);
  return keys.reduce((schema, key) => (schema[key] ?? {}) as JsonSchema, root);
}

function stateType(schema: JsonSchema): void {
  const { type, anyOf } = schema;
  if (Array.isArray(anyOf)) {
    if (type) schema.anyOf = anyOf.map((branch) => ({ type, ...branch }));
    delete schema.type;
  } else if (!type && !schema.$ref && !schema.oneOf && !schema.allOf) {
    const samples = 'const' in schema ? [schema.const] : (schema.enum as unknown[] | undefined);
    const known = schema.properties ? 'object' : schema.items ? 'array' : samples && typeof samples[0];
    if (known) schema.type = known;
    else schema.anyOf = [...ANY_ITEM, { type: 'array', items: { anyOf: ANY_ITEM } }];
  }
}

/** Providers want a plain object at the top, so a union there becomes the properties of all its branches. */
function asOneObject({ anyOf, oneOf, allOf, ...schema }: JsonSchema, root: JsonSchema): JsonSchema {
  const properties = { ...(schema.properties as Record<string, JsonSchema>) };
  for (const branch of [anyOf, oneOf, allOf].flat().filter(isRecord)) {
    const target = typeof branch.$ref === 'string' ? resolve(root, branch.$ref) : branch;
    for (const [name, property] of Object.entries((target.properties ?? {}) as Record<string, JsonSchema>)) {
      const known = properties[name];
      const same = !known || JSON.stringify(known) === JSON.stringify(property);
      properties[name] = same ? property : { anyOf: [known.anyOf ?? known, property].flat() };
    }
  }
  return { ...schema, type: 'object', properties };
}
