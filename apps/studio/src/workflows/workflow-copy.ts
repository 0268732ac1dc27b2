import type { Commit, Edit, Snapshot } from '@mortise/agent/documents';
import { emptyWorkflow, openWorkflowEditor, type Workflow, type WorkflowOperation } from '@mortise/workflows';

type Edits = Edit<WorkflowOperation>[];

/** The server's commits, and on top of them the person's edits that are still on their way. */
export class WorkflowCopy {
  workflow: Workflow = emptyWorkflow();
  private committed: Snapshot<Workflow> = { document: this.workflow, revision: 0 };
  /** By turn. `revision` is the one that holds it, once the server has answered. */
  private readonly proposals = new Map<string, { edits: Edits; revision?: number }>();

  get revision(): number {
    return this.committed.revision;
  }

  get isSettled(): boolean {
    return this.proposals.size === 0;
  }

  load(committed: Snapshot<Workflow>): void {
    this.committed = committed;
    this.workflow = committed.document;
    for (const [turn, { edits, revision = Infinity }] of this.proposals) {
      if (revision <= committed.revision) this.proposals.delete(turn);
      else this.show(edits);
    }
  }

  follow({ revision, turn = '', edits }: Commit<WorkflowOperation>): void {
    this.proposals.delete(turn);
    this.load({ document: edited(this.committed.document, edits), revision });
  }

  propose(turn: string, edits: Edits): void {
    this.proposals.set(turn, { edits });
    this.show(edits);
  }

  /** Records the server's answer to a proposal: the revision that it led to, or none if it was refused. */
  settle(turn: string, revision = 0): void {
    const proposal = this.proposals.get(turn);
    if (!proposal) return;
    proposal.revision = revision;
    if (revision <= this.revision) this.load(this.committed);
  }

  private show(edits: Edits): void {
    try {
      this.workflow = edited(this.workflow, edits);
    } catch {
      // Someone has removed its node or taken its id. The server will refuse it, and say so.
    }
  }
}

function edited(workflow: Workflow, edits: Edits): Workflow {
  const editor = openWorkflowEditor(workflow);
  for (const { operation } of edits) editor.apply(operation);
  return editor.document;
}
