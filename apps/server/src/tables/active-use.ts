import { DataRefused, quote } from '@mortise/pages';
import { builtinNodeTypes, tableUseOf } from '@mortise/workflows';
import type { Records } from './records.ts';

/** The name of an active workflow that needs the table, or that field of it, itself or in a sub-workflow. */
export async function activeUser(records: Records, table: string, field?: string): Promise<string | undefined> {
  const active = await records.activeWorkflows();
  return active.find(({ release }) =>
    Object.values(release.workflows)
      .flatMap(({ document }) => document.nodes)
      .map((node) =>
        tableUseOf(
          node,
          builtinNodeTypes.find(({ type }) => type === node.type),
        ),
      )
      .some((use) => use?.table === table && (field === undefined || use.fields.includes(field))),
  )?.name;
}

/** Its triggers would go on thanking people for what can no longer be saved. */
export async function requireUnused(records: Records, table: string, field?: string): Promise<void> {
  const user = await activeUser(records, table, field);
  if (user === undefined) return;
  const what = field === undefined ? `the table ${table}` : `the field ${field} of ${table}`;
  const remedy = 'Deactivate it, or activate a version that does without.';
  throw new DataRefused('invalid', `The active workflow ${quote(user)} uses ${what}. ${remedy}`);
}
