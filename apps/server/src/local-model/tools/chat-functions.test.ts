import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chatFunctions } from './chat-functions.ts';

const convert = (parameters) =>
  chatFunctions([{ type: 'function', function: { name: 'tool', description: 'Does it.', parameters } }]).tool;

/** Whether the engine's grammar admits a value, the order of keys aside. */
function admits(grammar, value) {
  if (grammar === true) return true;
  if (grammar.oneOf) return grammar.oneOf.some((option) => admits(option, value));
  if (grammar.enum) return grammar.enum.includes(value);
  const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  if (grammar.type === 'integer') return Number.isInteger(value);
  if (grammar.type !== type) return false;
  if (type === 'array') {
    const { items = true, minItems = 0, maxItems = Infinity } = grammar;
    return value.length >= minItems && value.length <= maxItems && value.every((item) => admits(items, item));
  }
  if (type !== 'object') return true;
  const { properties, additionalProperties } = grammar;
  return (
    Object.keys(properties).every((name) => name in value) &&
    Object.entries(value).every(([name, field]) =>
      admits(properties[name] ?? additionalProperties ?? { enum: [] }, field),
    )
  );
}

const { example } = fc.letrec((tie) => ({
  example: fc.oneof(
    { maxDepth: 3 },
    fc.string().map((value) => ({ schema: { type: 'string', format: 'email' }, value })),
    fc.option(fc.integer()).map((value) => ({ schema: { type: ['integer', 'null'] }, value })),
    fc.constantFrom('a', 2, null).map((value) => ({ schema: { enum: ['a', 2, null] }, value })),
    fc.constantFrom([], { a: [1] }, false).map((value) => ({ schema: {}, value })),
    tie('example').map(({ schema, value }) => ({ schema: { type: 'array', items: schema }, value: [value, value] })),
    tie('example').map(({ schema, value }) => ({
      schema: { type: 'object', additionalProperties: schema },
      value: { key: value },
    })),
    fc
      .tuple(tie('example'), tie('example'))
      .map(([a, b]) => ({ schema: { anyOf: [a.schema, b.schema] }, value: b.value })),
    fc
      .array(fc.tuple(tie('example'), fc.constantFrom('required', 'given', 'absent')), { maxLength: 9 })
      .map((fields) => ({
        schema: {
          type: 'object',
          properties: Object.fromEntries(fields.map(([{ schema }], index) => [`f${index}`, schema])),
          required: fields.flatMap(([, use], index) => (use === 'required' ? [`f${index}`] : [])),
        },
        value: Object.fromEntries(
          fields.flatMap(([{ value }, use], index) => (use === 'absent' ? [] : [[`f${index}`, value]])),
        ),
      })),
  ),
}));

test('the grammar admits whatever the schema does', () => {
  fc.assert(
    fc.property(example, ({ schema, value }) => admits(convert(schema).params, value)),
    { seed: 7, numRuns: 500 },
  );
});

const search = {
  type: 'object',
  properties: { query: { type: 'string', description: 'words to find' }, order: { $ref: '#/definitions/order' } },
  required: ['query'],
  definitions: { order: { enum: ['new', 'old'] } },
};

test('the grammar refuses a missing field, an unlisted field and an unlisted value', () => {
  const { params } = convert(search);
  expect(admits(params, { query: 'a', order: 'new' })).toBe(true);
  for (const value of [{ order: 'new' }, { query: 'a', limit: 1 }, { query: 'a', order: 'best' }]) {
    expect(admits(params, value)).toBe(false);
  }
});

test('the model is shown each field once', () => {
  expect(convert(search).description).toBe(
    'Does it.\nparams: {query: string /* words to find */, order?: "new" | "old"}',
  );
});

test('a schema that refers to itself admits any depth', () => {
  const tree = { type: 'object', properties: { children: { type: 'array', items: { $ref: '#' } } } };
  expect(admits(convert(tree).params, { children: [{ children: [{ children: [{}] }] }] })).toBe(true);
});

test('wide, deep and much-shared schemas stay small', () => {
  const record = (fields) => ({ type: 'object', properties: Object.fromEntries(fields.entries()) });
  const text = { type: 'string' };
  const levels = Array.from({ length: 40 }, (_, level) => ({ $ref: `#/$defs/${level + 1}` }));
  const schemas = [
    record(levels.map(() => text)),
    levels.reduce((inner) => record([text, text, inner]), text),
    { $ref: '#/$defs/0', $defs: levels.map((next) => ({ ...record([next, next]), required: ['0', '1'] })) },
  ];
  for (const schema of schemas) expect(JSON.stringify(convert(schema)).length).toBeLessThan(50_000);
});
