import { listChanges, undoTurn } from '@mortise/agent/documents';
import { openPageEditor } from '@mortise/pages';
import type { UndoResponse } from '../api/schemas.ts';
import { notFound, Refusal } from '../refusal.ts';
import type { Workspace } from '../store/store.ts';
import { undoTables } from '../tables/undo-tables.ts';
import { undoWorkflows } from '../workflows/undo-workflows.ts';

type Document = { pageId: string; workflowId?: undefined } | { pageId?: undefined; workflowId: string };

/** Reverts all that a turn on this page or workflow did: to the page, to workflows and to tables. */
export async function undoTurnOf(workspace: Workspace, document: Document, turn: string): Promise<UndoResponse> {
  if (!(await isTurnOf(workspace, document, turn))) notFound('turn', turn);
  // Tables go last, because one that a page still names is kept.
  const flows = await undoWorkflows(workspace, turn);
  const page = document.pageId === undefined ? undefined : await undoPage(workspace, document.pageId, turn);
  const data = await undoTables(workspace, turn);
  const parts = [data, flows, ...(page ? [page] : [])];
  const [changes, kept] = [parts.flatMap((part) => part.changes), parts.flatMap((part) => part.kept)];
  if (changes.length === 0 && kept.length > 0) {
    throw new Refusal('would_discard', 'Later work depends on all that this turn changed. Undo that first.');
  }
  return { changes, kept };
}

async function isTurnOf(
  { runs, pages, workflows }: Workspace,
  { pageId, workflowId }: Document,
  turn: string,
): Promise<boolean> {
  const run = await runs.findEnded(turn);
  if (pageId !== undefined) {
    await pages.read(pageId);
    return run?.pageId === pageId || (await pages.commitsAfter(pageId, 0)).some((commit) => commit.turn === turn);
  }
  if (run?.pageId) throw new Refusal('invalid_request', 'This turn was in the conversation of a page. Undo it there.');
  if (run && (await workflows.ofConversation(run.conversationId)) === workflowId) return true;
  return (await workflows.touchedBy(turn)).some(({ id }) => id === workflowId);
}

async function undoPage({ pages }: Workspace, id: string, turn: string): Promise<UndoResponse> {
  const { commit, kept } = await undoTurn(pages, openPageEditor, { id, turn, author: { kind: 'person' } });
  return { changes: listChanges(id, commit?.edits ?? []), kept };
}
