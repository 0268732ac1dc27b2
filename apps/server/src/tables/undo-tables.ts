import { isDeepStrictEqual } from 'node:util';
import type { Change } from '@mortise/agent';
import { catalog } from '@mortise/materials/catalog';
import {
  type Cells,
  declaredGrants,
  fieldsNamed,
  type Grant,
  type StoredRow,
  type TableField,
  withoutBlanks,
} from '@mortise/pages';
import type { Workspace } from '../store/store.ts';
import { activeUser } from './active-use.ts';
import { carryOver, changesValues } from './edit-fields.ts';
import type { StoredTable } from './records.ts';
import { describeStep, type FieldStep, fieldOf, type RowChange, type Step } from './steps.ts';
import type { TableBatch } from './table-batch.ts';

export interface TablesUndone {
  /** The undo's own turn. Undoing that is a redo. */
  turn: string;
  changes: Change[];
  /** What stays, because reverting it would destroy later work. */
  kept: Change[];
}

/**
 * Reverts what one turn did to the tables. A value is put back only while it is still what the turn left, so this
 * reads no one else's commits. Undo the turn's page first: a table or a field that a page still names is kept,
 * as is one that an active workflow uses.
 */
export async function undoTables({ tables }: Workspace, turn: string): Promise<TablesUndone> {
  const { result: kept, ...committed } = await tables.transact({ author: { kind: 'person' } }, async (batch, log) => {
    const kept: Change[] = [];
    for (const step of (await log.standingSteps(turn)).reverse()) {
      const rest = await revert(batch, step);
      if (rest) kept.unshift(describeStep(rest));
    }
    if (batch.steps.length > 0) await log.markUndone(turn);
    return kept;
  });
  return { ...committed, kept };
}

/** Answers the part of the step that stays. */
async function revert(batch: TableBatch, step: Step): Promise<Step | undefined> {
  const table = await batch.records.table(step.table);
  if (step.kind === 'rows') {
    const kept = table ? await revertRows(batch, table, step.rows) : step.rows.filter(({ from }) => from);
    return kept.length > 0 ? { ...step, rows: kept } : undefined;
  }
  if (!table && !step.from) return undefined;
  const inverse =
    step.kind === 'field' ? await fieldInverse(batch, table, step) : await tableInverse(batch, table, step);
  if (!inverse) return step;
  await batch.apply(inverse);
  return undefined;
}

async function tableInverse(
  batch: TableBatch,
  table: StoredTable | undefined,
  step: Extract<Step, { kind: 'table' }>,
): Promise<Step | undefined> {
  if (!table) return { ...step, from: null, to: step.from };
  const { name, fields, lastId, rowCount } = table;
  if (!step.to || !isDeepStrictEqual(fields, step.to.fields)) return undefined;
  // A table that came back with an undo has its rows in the step.
  const { rows } = step.to;
  if (rowCount !== rows.length || !isDeepStrictEqual(await batch.records.allRows(name), rows)) return undefined;
  if ((await usesOf(batch, name)).length > 0) return undefined;
  if ((await activeUser(batch.records, name)) !== undefined) return undefined;
  return { ...step, from: { fields, lastId, rows }, to: null };
}

async function fieldInverse(
  batch: TableBatch,
  table: StoredTable | undefined,
  step: FieldStep,
): Promise<Step | undefined> {
  const { name } = fieldOf(step);
  const at = table?.fields.findIndex((field) => field.name === name) ?? -1;
  if (!table || !isDeepStrictEqual(table.fields[at] ?? null, step.to)) return undefined;
  if (
    !step.from &&
    (table.fields.length === 1 || (await usesOf(batch, table.name)).flatMap(fieldsNamed).includes(name))
  )
    return undefined;
  if (!step.from && (await activeUser(batch.records, table.name, name)) !== undefined) return undefined;

  const written = new Map(step.cells.map(([id, from, to]) => [id, { from, to }]));
  const cells: FieldStep['cells'] = [];
  const readsRows = written.size > 0 || changesValues(step.to, step.from);
  for (const row of readsRows ? await batch.records.allRows(table.name) : []) {
    const [now, then] = [row.cells[name] ?? null, written.get(row.id)];
    const before = then?.to === now ? then.from : carryOver(now, step.from);
    if (before === undefined) return undefined;
    if (before !== now) cells.push([row.id, now, before]);
  }
  return { ...step, from: step.to, to: step.from, at: at < 0 ? step.at : at, cells };
}

/** Answers the changes that stay. */
async function revertRows(
  batch: TableBatch,
  { name, fields }: StoredTable,
  changes: RowChange[],
): Promise<RowChange[]> {
  const rows = await batch.records.findRows(
    name,
    changes.map(({ id }) => id),
  );
  const inverses: RowChange[] = [];
  const kept = changes.filter((change) => {
    const { from, to, isWhole } = rowInverse(change, rows.get(change.id), fields);
    if (from || to) inverses.push({ ...change, from, to });
    return !isWhole;
  });
  await batch.apply({ kind: 'rows', table: name, rows: inverses });
  return kept;
}

function rowInverse(
  { from, to, createdAt }: RowChange,
  row: StoredRow | undefined,
  fields: TableField[],
): Pick<RowChange, 'from' | 'to'> & { isWhole: boolean } {
  const none = { from: null, to: null, isWhole: false };
  // The table was removed, and another of its name has given the id again.
  if (row && row.createdAt !== createdAt) return { ...none, isWhole: !from };
  if (!from)
    return !row || isDeepStrictEqual(row.cells, to) ? { from: row?.cells ?? null, to: null, isWhole: true } : none;

  // The fields may have changed since. A removed one has taken its values with it.
  const before: Cells = {};
  const wanted = fields.filter(({ name }) => name in from);
  for (const field of wanted) {
    const cell = carryOver(from[field.name], field);
    const isAsLeft = !to || (row?.cells[field.name] ?? null) === to[field.name];
    if (cell !== undefined && isAsLeft) before[field.name] = cell;
  }
  const names = Object.keys(before);
  const isWhole = names.length === wanted.length;
  if (!to) return !row && isWhole ? { from: null, to: withoutBlanks(before), isWhole } : none;
  if (!row || names.length === 0) return none;
  return { from: Object.fromEntries(names.map((name) => [name, to[name] ?? null])), to: before, isWhole };
}

async function usesOf(batch: TableBatch, table: string): Promise<Grant[]> {
  const pages = await batch.records.pagesMentioning(table);
  return pages.flatMap((page) => declaredGrants(page, catalog)).filter((grant) => grant.table === table);
}
