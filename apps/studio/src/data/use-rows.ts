import { messageOf } from '@mortise/agent';
import type { Cells, Row } from '@mortise/pages';
import type { StoredTable } from '@mortise/server/tables';
import { useEffect, useState } from 'react';
import type { RowsQuery, Tables } from './tables.ts';

const SEARCH_DELAY_MS = 150;

interface Rows {
  /** Absent until the first answer. */
  page?: { rows: Row[]; total: number; offset: number };
  failure?: string;
  /** Shows an edit ahead of the server's answer. */
  patch(id: string, cells: Cells): void;
}

/** A page of a table's rows, read again whenever the table is. While `held`, no row moves under the person's hands. */
export function useRows(tables: Tables, table: StoredTable, query: Omit<RowsQuery, 'table'>, held: boolean): Rows {
  const [state, setState] = useState<Omit<Rows, 'patch'>>({});
  const [patches, setPatches] = useState(0);
  const { search, sort, descending, offset = 0, limit } = query;
  // A patch runs it again too, which drops an answer that was asked for before that patch.
  useEffect(() => {
    if (held) return;
    let current = true;
    const load = (): unknown =>
      tables.rows({ table: table.name, search, sort, descending, offset, limit }).then(
        (page) => current && setState({ page: { ...page, offset } }),
        (error) => current && setState(({ page }) => ({ page, failure: messageOf(error) })),
      );
    const timer = setTimeout(load, search ? SEARCH_DELAY_MS : 0);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [tables, table, search, sort, descending, offset, limit, held, patches]);

  const patch = (id: string, cells: Cells): void => {
    setPatches((count) => count + 1);
    setState(({ page }) => ({
      page: page && { ...page, rows: page.rows.map((row) => (row.id === id ? { ...row, ...cells } : row)) },
    }));
  };
  return { ...state, patch };
}
