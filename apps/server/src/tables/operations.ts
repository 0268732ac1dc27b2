import { FIELD_TYPES, isReserved, tableLimits } from '@mortise/pages';
import { z } from 'zod';

const LETTERS = 'must start with a letter, and hold only letters, digits and _';

/** Page code can write `row.name` for any of these. */
export const name = z
  .string()
  .max(tableLimits.nameLength)
  .regex(/^\p{L}[\p{L}\p{M}\p{N}_]*$/u, LETTERS);

const line = z
  .string()
  .trim()
  .max(200)
  .regex(/^\P{Cc}*$/u, 'must be one line');

/** For a field that exists, what is left out stays and `null` goes. */
const field = z.strictObject({
  name: name.refine((given) => !isReserved(given), 'is reserved: every row has id and createdAt already'),
  label: line.nullish(),
  type: z.enum(FIELD_TYPES).optional(),
  required: z.boolean().nullish(),
  options: z.array(line.min(1)).max(tableLimits.options).nullish(),
  currency: z
    .string()
    .regex(/^([A-Z]{3})?$/, 'must be a code such as USD')
    .nullish(),
});

const fields = z.array(field).min(1).max(tableLimits.fields);
const id = z.union([z.string(), z.number()]).transform(String);
const rows = z.array(z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())]));
const table = z.string();
const discard = z.boolean().optional();

const operation = z.discriminatedUnion('op', [
  z.object({ op: z.literal('create'), table: name, fields, rows: rows.optional() }),
  z.object({ op: z.literal('add'), table, rows }),
  z.object({ op: z.literal('update'), table, rows: z.array(z.looseObject({ id })) }),
  z.object({ op: z.literal('remove'), table, ids: z.array(id) }),
  z.object({ op: z.literal('alter'), table, fields, discard }),
  z.object({ op: z.literal('drop_field'), table, field: z.string(), discard }),
  z.object({ op: z.literal('drop_table'), table, discard }),
]);

/** What the agent, the studio and the API all send to change tables. */
export const tableEdits = z.object({ ops: z.array(operation).min(1).max(100) });

export type TableOperation = z.output<typeof operation>;
export type FieldEdit = z.output<typeof field>;
