import {
  type Author,
  type Batch,
  type Commit,
  commitBatch,
  EditRefused,
  explainFaults,
  MOST_FAULTS,
  sameJson,
} from '@mortise/agent/documents';
import { openWorkflowEditor, type WorkflowOperation } from '../document/editor.ts';
import type { WorkflowCatalog, WorkflowStore } from '../document/host.ts';
import type { Workflow } from '../document/workflow.ts';
import type { Problem } from '../validate/problem.ts';
import { validateWorkflow } from '../validate/validate.ts';
import { operationsFor } from './apply-request.ts';
import { operationsIn, Refusal, readRequest } from './requests.ts';

export interface TriedBatch extends Batch<Workflow, WorkflowOperation> {
  /** Why it cannot be saved. */
  faults: { where: string; message: string }[];
  /** All that is wrong with the workflow after it. */
  problems: Problem[];
}

/** Applies a batch to the draft, all or none, or throws `EditRefused`. Answers nothing if it changes nothing. */
export function editWorkflow(
  store: WorkflowStore,
  id: string,
  ops: unknown,
  origin: { author: Author; turn?: string },
): Promise<Commit<WorkflowOperation> | undefined> {
  return commitBatch(store, id, origin, async ({ document }) => {
    const batch = await tryBatch(document, ops, store);
    if (batch.faults.length > 0) throw new EditRefused(explainFaults(batch.faults));
    return batch;
  });
}

/** Only the outcome is validated, so a wire may lead to a node that the batch adds later. */
export async function tryBatch(before: Workflow, ops: unknown, catalog: WorkflowCatalog): Promise<TriedBatch> {
  const editor = openWorkflowEditor(before);
  const edits: TriedBatch['edits'] = [];
  const faults: TriedBatch['faults'] = [];
  const attempt = (where: string, work: () => void): void => {
    try {
      if (faults.length <= MOST_FAULTS) work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push({ where, message: error.message });
    }
  };
  attempt('', () => {
    for (const [index, request] of operationsIn(ops).entries()) {
      attempt(`ops[${index}]: `, () => {
        const operations = operationsFor(readRequest(request), editor.document, catalog.nodeTypes);
        edits.push(...operations.flatMap((operation) => editor.apply(operation) ?? []));
      });
    }
  });

  const { document } = editor;
  const problems = faults.length > 0 ? [] : await validateWorkflow(document, catalog);
  for (const { node, message } of await newlyUnsavable(problems, before, catalog)) {
    faults.push({ where: `${node}: `, message });
  }
  return { document, edits: sameJson(before, document) ? [] : edits, faults, problems };
}

/** Faults that the workflow already had are tolerated, or it could not be mended a step at a time. */
async function newlyUnsavable(problems: Problem[], before: Workflow, catalog: WorkflowCatalog): Promise<Problem[]> {
  const grave = problems.filter(({ blocks }) => blocks === 'saving');
  if (grave.length === 0) return grave;
  // The first sentence says what is wrong. The hint after it may change with the rest of the graph.
  const identify = ({ node, message }: Problem): string => `${node} ${message.split('. ')[0]}`;
  const old = new Set((await validateWorkflow(before, catalog)).map(identify));
  return grave.filter((found) => !old.has(identify(found)));
}
