import {
  type Cells,
  DataRefused,
  findField,
  fold,
  noSuchRow,
  readCells,
  type StoredRow,
  type TableField,
  type TableSchema,
  tableLimits,
} from '@mortise/pages';
import { requireUnused } from './active-use.ts';
import { alterField, checkFields, defineField, dropField } from './edit-fields.ts';
import type { TableOperation } from './operations.ts';
import { count } from './steps.ts';
import type { TableBatch } from './table-batch.ts';

/** Applies operations in order. A refusal says which one it was, if there are several. */
export async function editTables(batch: TableBatch, ops: TableOperation[]): Promise<void> {
  for (const [index, operation] of ops.entries()) {
    await edit(batch, operation).catch((error) => {
      throw ops.length > 1 ? located(`ops[${index}] ${operation.op}`, error) : error;
    });
  }
}

export function located(where: string, error: unknown): unknown {
  return error instanceof DataRefused ? new DataRefused(error.reason, `${where}: ${error.message}`) : error;
}

export async function createTable(batch: TableBatch, { name, fields }: TableSchema): Promise<void> {
  const tables = await batch.records.tables();
  const same = tables.find((table) => fold(table.name) === fold(name));
  if (same) throw new DataRefused('invalid', `The table ${same.name} exists already. Use it, or take another name.`);
  if (tables.length >= tableLimits.tables) {
    throw new DataRefused('too_large', `There can be ${tableLimits.tables} tables at most. Remove one first.`);
  }
  checkFields(fields);
  await batch.apply({ kind: 'table', table: name, from: null, to: { fields, lastId: 0, rows: [] } });
}

async function edit(batch: TableBatch, operation: TableOperation): Promise<void> {
  const { table: name } = operation;
  if (operation.op === 'create') {
    await createTable(batch, { name, fields: operation.fields.map((field) => defineField(field)) });
  }
  const table = await batch.table(name);
  switch (operation.op) {
    case 'create':
    case 'add':
      await batch.addRows(
        name,
        eachRow(operation.rows ?? [], (row) => readCells(table, byName(table.fields, row), 'new')),
      );
      return;
    case 'update': {
      // Two changes to one row add up, the later one last.
      const changes = new Map<string, Cells>();
      eachRow(operation.rows, ({ id, createdAt: _, ...values }) =>
        changes.set(id, { ...changes.get(id), ...readCells(table, values, 'changed') }),
      );
      const rows = await existingRows(batch, table, [...changes.keys()]);
      return batch.changeRows(
        name,
        rows.map((row) => ({ row, cells: changes.get(String(row.id)) })),
      );
    }
    case 'remove':
      return batch.changeRows(
        name,
        (await existingRows(batch, table, operation.ids)).map((row) => ({ row })),
      );
    case 'alter':
      for (const field of operation.fields) await alterField(batch, await batch.table(name), field, operation.discard);
      return;
    case 'drop_field':
      await requireUnused(batch.records, name, operation.field);
      return dropField(batch, table, findField(table, operation.field), operation.discard);
    case 'drop_table': {
      await requireUnused(batch.records, name);
      const { fields, lastId, rowCount } = table;
      if (rowCount > 0 && !operation.discard) {
        throw new DataRefused('would_discard', `This would delete the ${count(rowCount, 'row')} of ${name}.`);
      }
      const rows = await batch.records.allRows(name);
      return batch.apply({ kind: 'table', table: name, from: { fields, lastId, rows }, to: null });
    }
  }
}

function eachRow<Row, Result>(rows: Row[], read: (row: Row) => Result): Result[] {
  return rows.map((row, index) => {
    try {
      return read(row);
    } catch (error) {
      throw rows.length > 1 ? located(`rows[${index}]`, error) : error;
    }
  });
}

function byName(fields: TableField[], row: unknown[] | Record<string, unknown>): Record<string, unknown> {
  if (!Array.isArray(row)) return row;
  if (row.length === fields.length) return Object.fromEntries(fields.map(({ name }, index) => [name, row[index]]));
  const names = fields.map(({ name }) => name).join(', ');
  throw new DataRefused('invalid', `It has ${count(row.length, 'value')}, and needs one for each of ${names}.`);
}

async function existingRows(batch: TableBatch, table: TableSchema, ids: string[]): Promise<StoredRow[]> {
  const rows = await batch.records.findRows(table.name, ids);
  const missing = ids.find((id) => String(rows.get(Number(id))?.id) !== id);
  if (missing !== undefined) throw noSuchRow(table, missing);
  return [...rows.values()];
}
