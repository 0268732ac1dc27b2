import type { Change } from '@mortise/agent';
import { listChanges, undoTurn } from '@mortise/agent/documents';
import { openWorkflowEditor } from '@mortise/workflows';
import { Refusal } from '../refusal.ts';
import type { Workspace } from '../store/store.ts';

/**
 * Reverts what one turn did to drafts. A workflow that it created goes too, if nothing of anyone else's is in it.
 * Do this before the rest of the turn is undone: it refuses if a person has since activated such a workflow.
 */
export async function undoWorkflows(
  { workflows, conversations, runHistory }: Workspace,
  turn: string,
): Promise<{ changes: Change[]; kept: Change[] }> {
  const standing = [];
  for (const touched of await workflows.touchedBy(turn)) {
    const workflow = await workflows.find(touched.id);
    if (workflow) standing.push({ ...touched, ...workflow });
  }
  const active = standing.find(({ creation, activeRevision }) => creation && activeRevision !== null);
  if (active)
    throw new Refusal(
      'would_discard',
      `This turn created the workflow "${active.name}", which is active. Deactivate it, then undo.`,
    );

  const [changes, kept]: [Change[], Change[]] = [[], []];
  for (const { id, creation } of standing) {
    const undone = await undoTurn(workflows, openWorkflowEditor, { id, turn, author: { kind: 'person' } });
    changes.push(...listChanges(id, undone.commit?.edits ?? []));
    kept.push(...undone.kept);
    if (!creation) continue;
    const isEmpty = (await workflows.read(id)).document.nodes.length === 0;
    const talks = await conversations.list({ workflowId: id, limit: 1 });
    if (isEmpty && talks.conversations.length === 0 && !(await runHistory.hasRealRuns(id))) {
      await workflows.delete(id, turn);
      changes.push({ ...creation, action: 'removed' });
    } else kept.push(creation);
  }
  return { changes, kept };
}
