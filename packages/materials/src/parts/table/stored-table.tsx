import type { Cells, Row } from '@mortise/pages';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { ValuesOf } from '../../definition/define-material.ts';
import { activeWhere } from '../data/literal-props.ts';
import { LoadFailure, Skeleton } from '../data/load-states.tsx';
import { useAnswer } from '../data/use-answer.ts';
import { IconButton } from '../icon-button.tsx';
import { orFault } from '../or-fault.tsx';
import { usePhrases } from '../phrases.ts';
import { readColumn, readSort, storedColumns, type TableRow } from './columns.ts';
import { RowDialog, type RowTask } from './row-dialog.tsx';
import type { tableProps } from './table-props.ts';
import { type Querying, Rows, Toolbar } from './table-view.tsx';

const typingPauseMs = 150;

/** A data table, which the host searches, sorts and pages. */
export function StoredTable(props: ValuesOf<typeof tableProps> & Querying & { table: string }): ReactNode {
  const { table, allow = [], query } = props;
  const phrases = usePhrases();
  const [task, setTask] = useState<RowTask>();
  const [search, setSearch] = useState(query.search);
  useEffect(() => {
    const timer = setTimeout(() => setSearch(query.search), typingPauseMs);
    return (): void => clearTimeout(timer);
  }, [query.search]);

  const fields = props.columns?.map((column) => readColumn(column).name);
  const where = activeWhere(props.where);
  const fixed = Object.entries(where ?? {}).filter(([, condition]) => typeof condition !== 'object');
  const granted = [props.columns, allow];
  const schema = useAnswer({ table, verb: 'describe' }, granted);
  const list = useAnswer(
    {
      table,
      verb: 'list',
      fields,
      where,
      search: search.trim() || undefined,
      ...readSort(query.sort),
      offset: query.page * query.pageSize,
      limit: query.pageSize,
    },
    granted,
  );
  const failed = [schema, list].filter(({ error }) => error !== undefined);
  const shown = fields ?? schema.answer?.fields.map(({ name }) => name) ?? [];

  function actions(row: TableRow): ReactNode {
    const name = row[shown[0] ?? 'id'] ?? '';
    const button = (verb: 'update' | 'remove', icon: typeof Pencil, label: string): ReactNode =>
      allow.includes(verb) && (
        <IconButton icon={icon} label={`${label} ${name}`} onClick={() => setTask({ verb, row: row as Row })} />
      );
    return (
      <>
        {button('update', Pencil, phrases.edit)}
        {button('remove', Trash2, phrases.remove)}
      </>
    );
  }

  function body(): ReactNode {
    const reload = (): void => failed.forEach((load) => void load.reload());
    if (failed.length > 0) return <LoadFailure of={{ error: failed[0]?.error, reload }} />;
    if (!schema.answer || !list.answer) return <Skeleton lines={5} />;
    const columns = storedColumns(schema.answer, props.columns, phrases);
    const hasActions = allow.some((verb) => verb !== 'add');
    return <Rows {...props} {...list.answer} columns={columns} actions={hasActions ? actions : undefined} />;
  }

  return (
    <>
      <Toolbar {...props} searchable={props.search ?? true}>
        {allow.includes('add') && (
          <button
            type="button"
            className="m-button"
            onClick={() => setTask({ verb: 'add', row: Object.fromEntries(fixed) as Cells })}
          >
            <Plus size={15} aria-hidden />
            {phrases.add}
          </button>
        )}
      </Toolbar>
      {orFault(body)}
      {task && schema.answer && (
        <RowDialog table={table} schema={schema.answer} shown={shown} task={task} onClose={() => setTask(undefined)} />
      )}
    </>
  );
}
