import type { Grant, PageNode } from '@mortise/pages';
import type { PropDefinitions } from '../../definition/define-material.ts';
import { literalNames, literalText, splitWhere } from '../data/literal-props.ts';
import { readColumn, readSort } from './columns.ts';

export const tableProps = {
  title: { type: 'string' },
  subtitle: { type: 'string' },
  rows: { type: 'any', hint: 'arrays, headings first; or objects' },
  table: { type: 'string' },
  columns: { type: { listOf: 'string' }, hint: "may end ':badge' or ':USD'" },
  where: { type: 'any', hint: '{field:value}' },
  sort: { type: 'string', hint: "'-date'" },
  search: { type: 'boolean' },
  pageSize: { type: 'number' },
  allow: { type: { listOf: { oneOf: ['add', 'update', 'remove'] } } },
  onRowClick: { type: 'function' },
} as const satisfies PropDefinitions;

export function tableGrants({ props = {} }: PageNode): Grant[] {
  const table = literalText(props.table);
  if (!table) return [];
  const { where, computed } = splitWhere(props.where);
  const shown = literalNames(props.columns)?.map((column) => readColumn(column).name);
  const read = shown && [...new Set([shown, computed, readSort(literalText(props.sort)).sort ?? []].flat())];
  const writes: Grant[] = [
    // A new row needs every required field, shown or not.
    { table, verb: 'add', where },
    { table, verb: 'update', fields: shown, where },
    { table, verb: 'remove', fields: [], where },
  ];
  const allowed = literalNames(props.allow) ?? [];
  return [{ table, verb: 'list', fields: read, where }, ...writes.filter(({ verb }) => allowed.includes(verb))];
}
