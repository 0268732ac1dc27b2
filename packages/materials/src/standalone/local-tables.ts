import {
  type Cells,
  type DataBridge,
  type Grant,
  MemoryTables,
  type TableSchema,
  type WorkflowCall,
} from '@mortise/pages';

interface Seed {
  tables: (TableSchema & { rows: Cells[] })[];
  grants: Grant[];
}

/** Tables that start from `seed`, and are kept in local storage once they change. */
export function localTables(key: string, { tables, grants }: Seed): DataBridge {
  const stored = (table: string): Cells[] | null => JSON.parse(localStorage.getItem(`${key}/${table}`) ?? 'null');
  const current = tables.map((table) => ({ ...table, rows: stored(table.name) ?? table.rows }));
  const memory = new MemoryTables(current, grants);
  memory.subscribe((table) => localStorage.setItem(`${key}/${table}`, JSON.stringify(memory.rowsOf(table))));
  return Object.assign(memory, { runWorkflow });
}

async function runWorkflow({ workflow }: WorkflowCall): Promise<never> {
  throw new Error(`An exported project has no workflows, so "${workflow}" did not run. See its README.`);
}
