import type { Catalog } from '../catalog/catalog.ts';
import { isRecord } from '../document/json.ts';
import type { Page } from '../document/page.ts';
import { readSummary } from './answer-request.ts';
import { noSuchTable } from './cells.ts';
import { findColumn, readFilters } from './filters.ts';
import { declaredGrants, fieldsNamed } from './page-grants.ts';
import { DataRefused, ROW_FIELDS, type TableSchema } from './table.ts';

/** What a page asks of the tables that they cannot give, each with the nearest names. */
export function tableFaults(page: Page, catalog: Catalog, tables: readonly TableSchema[]): string[] {
  const faults = new Set<string>();
  const check = (name: string, use: (table: TableSchema) => unknown): void => {
    try {
      const table = tables.find((other) => other.name === name);
      if (!table) throw noSuchTable(name, tables);
      use(table);
    } catch (error) {
      if (!(error instanceof DataRefused)) throw error;
      faults.add(error.message);
    }
  };
  for (const grant of declaredGrants(page, catalog)) {
    for (const field of fieldsNamed(grant)) check(grant.table, (table) => findColumn(table, field));
    check(grant.table, (table) => [
      readFilters(table, grant.where),
      grant.summary && readSummary(table, grant.summary),
    ]);
  }
  for (const [key, source] of Object.entries(page.dataSource ?? {})) {
    if (!isRecord(source) || typeof source.table !== 'string' || typeof source.sort !== 'string') continue;
    const [{ fields }, sort] = [source, source.sort.replace(/^-/, '')];
    check(source.table, (table) => {
      if (ROW_FIELDS.includes(findColumn(table, sort)) || !Array.isArray(fields) || fields.includes(sort)) return;
      faults.add(`dataSource.${key} sorts by ${sort}, so its fields must include ${sort}.`);
    });
  }
  return [...faults];
}
