import type { DataRequest } from '@mortise/pages';
import { z } from 'zod';

// PostgreSQL refuses NUL in any text, and SQLite's LIKE stops at it.
const text = z
  .string()
  .max(500)
  .regex(/^[^\0]*$/, 'cannot hold the NUL character');
const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const count = z.number().int().min(0);
const values = z.record(text, cell);
const table = text;
const id = z.union([text, z.number().transform(String)]);

const where = z.record(text, z.union([cell, z.strictObject({ min: cell.optional(), max: cell.optional() })]));

export const listOptions = z.object({
  fields: z.array(text).optional(),
  where: where.optional(),
  search: text.optional(),
  sort: text.optional(),
  descending: z.boolean().optional(),
  offset: count.optional(),
  limit: count.optional(),
});

export const summaryOptions = z.object({
  measure: z.enum(['count', 'sum', 'average', 'min', 'max']),
  field: text.optional(),
  by: text.optional(),
  period: z.enum(['day', 'month', 'year']).optional(),
  where: where.optional(),
});

/** The form of a request from outside. Its names and values are checked against the table later. */
export const dataRequest = z.discriminatedUnion('verb', [
  z.object({ verb: z.literal('describe'), table }),
  listOptions.extend({ verb: z.literal('list'), table }),
  summaryOptions.extend({ verb: z.literal('summarise'), table }),
  z.object({ verb: z.literal('add'), table, values }),
  z.object({ verb: z.literal('update'), table, id, values }),
  z.object({ verb: z.literal('remove'), table, id }),
]) satisfies z.ZodType<DataRequest>;
