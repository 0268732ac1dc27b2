import { answerRequest, fullGrants, readCells } from '@mortise/pages';
import type { Effects } from '@mortise/workflows';
import type { Workspace } from '../../store/store.ts';

const author = { kind: 'agent', name: 'Workflow' } as const;

/** A write and the record of its key are one transaction, so a step that is repeated writes nothing. */
export function tableEffect({ tables, workflowRuns }: Workspace): NonNullable<Effects['tables']> {
  return async (request, { key, signal }) => {
    const { result } = await tables.transact({ author }, async (batch, _log, transaction) => {
      signal.throwIfAborted();
      const answer = async (): Promise<unknown> =>
        answerRequest(batch, await batch.table(request.table), request, fullGrants(request.table));
      const [runId = key] = key.split('/');
      return request.verb === 'list' ? answer() : workflowRuns.once(transaction, runId, key, answer);
    });
    return result;
  };
}

/** A dry run needs no table to exist yet, and its row ids are samples, so only the values are checked. */
export function writeCheck({ tables }: Workspace): NonNullable<Effects['checkWrite']> {
  return (request) =>
    tables.read(async ({ records }) => {
      const table = await records.table(request.table);
      if (table && 'values' in request) readCells(table, request.values, request.verb === 'add' ? 'new' : 'changed');
    });
}
