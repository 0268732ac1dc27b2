import type { GrammarSchema } from '../engine/engine-api.ts';
import type { Field, Shape } from './shape.ts';

/**
 * The grammar has no optional fields, so a record becomes one alternative for each set of them. Alternatives
 * multiply down through nested records, and the sampler follows them all at once, so their product is capped.
 */
const MOST_ALTERNATIVES = 64;
/** The grammar spells out a bounded list item by item. */
const LONGEST_COUNTED_LIST = 16;

const ANY_VALUE: GrammarSchema = {
  oneOf: [
    { type: 'string' },
    { type: 'number' },
    { type: 'boolean' },
    { type: 'null' },
    { type: 'array' },
    { type: 'object', properties: {}, additionalProperties: true },
  ],
};

export function grammarSchema(shape: Shape, allowance: number = MOST_ALTERNATIVES): GrammarSchema {
  switch (shape.kind) {
    case 'any':
      return ANY_VALUE;
    case 'scalar':
      return { type: shape.type };
    case 'literals':
      return { enum: shape.values };
    case 'union':
      return { oneOf: shape.options.map((option) => grammarSchema(option, allowance)) };
    case 'list':
      return {
        type: 'array',
        items: grammarSchema(shape.item, allowance),
        minItems: shape.filled ? 1 : 0,
        maxItems: shape.most !== undefined && shape.most <= LONGEST_COUNTED_LIST ? shape.most : undefined,
      };
    case 'record':
      return recordSchema(shape.fields, shape.others, allowance);
  }
}

function recordSchema(fields: Field[], others: Shape | undefined, allowance: number): GrammarSchema {
  const optional = fields.filter((field) => !field.required);
  const alternatives = 2 ** optional.length;
  if (optional.length === 0) return objectSchema(fields, others, allowance);

  if (others || alternatives > allowance) {
    // The required fields come first, and then the model is free to name others.
    const required = fields.filter((field) => field.required);
    return objectSchema(required, { kind: 'any' }, allowance);
  }

  const choices = fields.reduce<Field[][]>(
    (sets, field) => sets.flatMap((set) => (field.required ? [[...set, field]] : [set, [...set, field]])),
    [[]],
  );
  return { oneOf: choices.map((choice) => objectSchema(choice, undefined, allowance / alternatives)) };
}

function objectSchema(fields: Field[], others: Shape | undefined, allowance: number): GrammarSchema {
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map(({ name, shape }) => [name, grammarSchema(shape, allowance)])),
    additionalProperties: others && grammarSchema(others, allowance),
  };
}
