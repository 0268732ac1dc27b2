type Literal = string | number | boolean | null;

/** What a JSON Schema says about the form of a value. A shape may admit more than its schema, never less. */
export type Shape =
  | { kind: 'any' }
  | { kind: 'scalar'; type: 'string' | 'number' | 'integer' | 'boolean' | 'null' }
  | { kind: 'literals'; values: Literal[] }
  | { kind: 'union'; options: Shape[] }
  | { kind: 'list'; item: Shape; filled: boolean; most?: number }
  /** `others` is the shape of the fields that are not listed, if there may be any. */
  | { kind: 'record'; fields: Field[]; others?: Shape };

export interface Field {
  name: string;
  shape: Shape;
  required: boolean;
  description?: string;
}

type Schema = Record<string, unknown>;

const ANY: Shape = { kind: 'any' };
const SCALARS = ['string', 'number', 'integer', 'boolean', 'null'] as const;
/** References that share their targets could otherwise double the shape at every level. */
const MOST_REFERENCES = 100;

/** Whatever it does not understand, such as a reference to itself, becomes `any`: the tool's validator has the last word. */
export function shapeOf(root: unknown): Shape {
  let referencesLeft = MOST_REFERENCES;

  function read(schema: unknown, within: readonly unknown[]): Shape {
    if (!isSchema(schema) || within.includes(schema)) return ANY;
    const inner = (child: unknown): Shape => read(child, [...within, schema]);

    if (typeof schema.$ref === 'string') return referencesLeft-- > 0 ? inner(follow(root, schema.$ref)) : ANY;
    const values = 'const' in schema ? [schema.const] : schema.enum;
    if (isFilled(values) && values.every(isLiteral)) return { kind: 'literals', values };
    // Beside `properties`, alternatives only narrow them, and may not list them again.
    const options = schema.anyOf ?? schema.oneOf;
    if (isFilled(options) && !schema.properties) return { kind: 'union', options: options.map(inner) };
    if (isFilled(schema.allOf) && schema.allOf.length === 1 && !schema.properties) return inner(schema.allOf[0]);

    const type = schema.type ?? (schema.properties && 'object');
    if (isFilled(type)) return { kind: 'union', options: type.map((one) => ofType(one, schema, inner)) };
    return ofType(type, schema, inner);
  }

  return read(root, []);
}

function ofType(type: unknown, schema: Schema, inner: (child: unknown) => Shape): Shape {
  if (type === 'object') return recordOf(schema, inner);
  if (type === 'array') {
    const item = schema.prefixItems ? ANY : inner(schema.items);
    const most = typeof schema.maxItems === 'number' ? schema.maxItems : undefined;
    return { kind: 'list', item, filled: Number(schema.minItems) > 0, most };
  }
  const scalar = SCALARS.find((name) => name === type);
  return scalar ? { kind: 'scalar', type: scalar } : ANY;
}

function recordOf(schema: Schema, inner: (child: unknown) => Shape): Shape {
  const properties = isSchema(schema.properties) ? schema.properties : undefined;
  const required = Array.isArray(schema.required) ? schema.required : [];
  const fields = Object.entries(properties ?? {}).map(([name, property]) => ({
    name,
    shape: inner(property),
    required: required.includes(name),
    description: isSchema(property) && typeof property.description === 'string' ? property.description : undefined,
  }));

  const listsAll = required.every((name) => fields.some((field) => field.name === name));
  const hasMoreRules = ['patternProperties', 'allOf', 'anyOf', 'oneOf', 'if'].some((keyword) => keyword in schema);
  if (hasMoreRules || !listsAll) return { kind: 'record', fields, others: ANY };
  // A schema that lists its fields and is silent about others tolerates them, but the tool has no use for them.
  const isOpen = schema.additionalProperties ?? !properties;
  return { kind: 'record', fields, others: isOpen ? inner(schema.additionalProperties) : undefined };
}

function follow(root: unknown, reference: string): unknown {
  const [document, ...steps] = reference.split('/');
  if (document !== '#') return undefined;
  return steps.reduce((schema, step) => (isSchema(schema) ? schema[step] : undefined), root);
}

function isSchema(value: unknown): value is Schema {
  return typeof value === 'object' && value !== null;
}

function isFilled(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.length > 0;
}

function isLiteral(value: unknown): value is Literal {
  return !isSchema(value);
}
