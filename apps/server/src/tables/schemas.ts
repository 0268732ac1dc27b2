import type { Change } from '@mortise/agent';
import type { Cells, TableField } from '@mortise/pages';
import { z } from 'zod';
import type { TableTurn } from './commit-log.ts';
import { name, type tableEdits } from './operations.ts';
import type { StoredTable } from './records.ts';

/** An object whose type is declared where it is made. */
function listOf<Item>(description: string): z.ZodType<Item[]> {
  return z.array(z.looseObject({})).describe(description) as unknown as z.ZodType<Item[]>;
}

const changes = listOf<Change>('As in a turn’s list of changes.');

export const tableList = z.object({ tables: listOf<StoredTable>('Each with its name, fields and rowCount.') });
export const tableHistory = z.object({ turns: listOf<TableTurn>('Each with its turn, author, time and changes.') });
export const committed = z.object({ turn: z.string().describe('Pass it to /api/tables/undo.'), changes });
export const undone = committed.extend({ kept: changes });

export const importRequest = z.object({
  csv: z.string(),
  table: name,
  append: z.boolean().optional().describe('The table exists, and the headings name its fields.'),
  preview: z.boolean().optional().describe('Reads the file, and stores nothing.'),
  dates: z.enum(['day-first', 'month-first']).optional(),
  decimal: z.enum(['point', 'comma']).optional(),
});

export const importResponse = committed.extend({
  fields: listOf<TableField>('The table’s fields.'),
  rows: listOf<Cells>('The first few.'),
  total: z.number(),
  notes: z.array(z.string()).describe('What was left out or kept as text, and why.'),
});

export type { StoredTable, TableTurn };
export type TableEdit = z.input<typeof tableEdits>['ops'][number];
export type TablesChanged = z.infer<typeof committed>;
export type TablesUndone = z.infer<typeof undone>;
export type ImportRequest = z.infer<typeof importRequest>;
export type ImportResponse = z.infer<typeof importResponse>;
