import { type Cells, fullGrants, type Grant, type Row, type TableSchema, tableLimits } from '@mortise/pages';
import type { TableStore } from '../tables/table-store.ts';

export type ExportedTable = TableSchema & { rows: Cells[] };

/** The fields that the grants touch, and the cells that they read. A table that is only added to comes out empty. */
export async function exportTables(tables: TableStore, grants: Grant[]): Promise<ExportedTable[]> {
  const exported: ExportedTable[] = [];
  for (const { name, fields } of await tables.schemas()) {
    const own = grants.filter(({ table }) => table === name);
    if (own.length === 0) continue;
    const rows = new Map<number, Row>();
    for (const grant of own.filter(({ verb }) => verb === 'list' || verb === 'summarise')) {
      for await (const row of rowsOf(tables, grant)) rows.set(Number(row.id), { ...rows.get(Number(row.id)), ...row });
    }
    exported.push({
      name,
      fields: fields.filter((field) => own.flatMap(fieldsOf).includes(field.name)),
      rows: [...rows].sort(([a], [b]) => a - b).map(([, row]) => row),
    });
  }
  return exported;
}

function fieldsOf({ fields = [], where = {} }: Grant): string[] {
  return [...fields, ...Object.keys(where)];
}

async function* rowsOf(tables: TableStore, grant: Grant): AsyncGenerator<Row> {
  const { table, where } = grant;
  const limit = tableLimits.rowsListed;
  for (let offset = 0; ; offset += limit) {
    const request = { verb: 'list', table, where, fields: fieldsOf(grant), offset, limit } as const;
    const { rows } = await tables.answer(request, fullGrants(table), { kind: 'person' });
    yield* rows;
    if (rows.length < limit) return;
  }
}
