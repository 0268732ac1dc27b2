import type { Prop } from '@mortise/pages';
import type { StoredTable } from '@mortise/server/tables';
import { useCallback } from 'react';
import { useLoaded } from '../../controls/use-loaded.ts';
import type { OpenPage } from '../../pages/open-page.ts';

type Props = Readonly<Record<string, Prop>>;

/** For a material that takes a table: its props, with those that name the table or a field as lists to choose from. */
export function useTableChoices({ api }: OpenPage, props: Props, chosen: unknown): Props {
  const takesTable = props.table?.type === 'string';
  const load = useCallback(
    async () => (takesTable ? (await api.json<{ tables: StoredTable[] }>('GET', '/tables')).tables : []),
    [api, takesTable],
  );
  const { value: tables = [] } = useLoaded(load);
  if (tables.length === 0) return props;

  const fields = tables.find(({ name }) => name === chosen)?.fields ?? [];
  const oneOf = (named: { name: string }[]): Prop => ({ type: { oneOf: named.map(({ name }) => name) } });
  return {
    ...props,
    table: oneOf(tables),
    ...(props.field && { field: oneOf(fields.filter(({ type }) => type === 'number')) }),
    ...(props.by && { by: oneOf([...fields, { name: 'createdAt' }]) }),
  };
}
