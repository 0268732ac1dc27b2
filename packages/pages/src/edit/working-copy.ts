import type { Commit, Snapshot } from '@mortise/agent/documents';
import type { Catalog } from '../catalog/catalog.ts';
import { applyOperation } from '../document/editor.ts';
import type { PageOperation, Position } from '../document/operations.ts';
import type { Page, PageNode } from '../document/page.ts';
import { PageTree } from '../document/page-tree.ts';
import { Batch } from './batch.ts';
import { applyRequests, EditRefused } from './edit-page.ts';
import { lockOver } from './locks.ts';

/** An edit that shows before the host has committed it. */
interface Proposal {
  turn: string;
  ops: unknown;
  /** How it stands in the tree. It has no edits while it does not apply, as when someone has removed its node. */
  batch: Batch;
  /** Once the host has answered: the revision that holds it. */
  revision?: number;
}

/**
 * A client's copy of a page: the host's commits, and on top of them the person's edits that are still on their way.
 * It keeps one tree for its whole life, so an edit, a commit or a trial costs the same on a page of any size.
 */
export class WorkingCopy {
  /** What the page may be built from. */
  catalog: Catalog;
  private tree: PageTree;
  private revision: number;
  private proposals: Proposal[] = [];
  private current: Page;

  constructor({ document, revision }: Snapshot<Page>, catalog: Catalog) {
    this.catalog = catalog;
    this.tree = new PageTree(document);
    this.revision = revision;
    this.current = document;
  }

  get page(): Page {
    return this.current;
  }

  node(id: string): PageNode | undefined {
    return this.tree.has(id) ? this.tree.subtree(id) : undefined;
  }

  /** Nearest first, and the page last. */
  ancestors(id: string): string[] {
    return this.tree.has(id) ? this.tree.ancestors(id) : [];
  }

  position(id: string): Position | undefined {
    return this.ancestors(id).length > 0 ? this.tree.position(id) : undefined;
  }

  /** The id of the node whose lock covers this one. */
  lockOver(id: string): string | undefined {
    return this.tree.has(id) ? lockOver(this.tree, id)?.id : undefined;
  }

  /** Starts again from a page that was read anew, and keeps the proposals that it lacks. */
  load({ document, revision }: Snapshot<Page>): void {
    this.beneathProposals(() => {
      this.tree = new PageTree(document);
      this.revision = revision;
    });
  }

  follow({ revision, turn, edits }: Commit<PageOperation>): void {
    this.beneathProposals(() => {
      for (const { operation } of edits) applyOperation(this.tree, operation);
      this.revision = revision;
      this.proposals = this.proposals.filter((proposal) => proposal.turn !== turn);
    });
  }

  /**
   * Shows an edit until the commit of its `turn` arrives. Answers false if it changes nothing, and throws `EditRefused`.
   * Give new nodes their ids, or the host may generate others.
   */
  propose(turn: string, ops: unknown): boolean {
    const batch = this.apply(ops);
    if (batch.faults.length > 0) throw new EditRefused(batch.faults.map(({ message }) => message).join('\n'));
    if (batch.edits.length === 0) return false;
    this.proposals.push({ turn, ops, batch });
    this.current = batch.page;
    return true;
  }

  /** Records the host's answer to a proposal: the revision that it led to, or none if it was refused. */
  settle(turn: string, revision = 0): void {
    const proposal = this.proposals.find((each) => each.turn === turn);
    if (!proposal) return;
    proposal.revision = revision;
    if (revision <= this.revision) this.beneathProposals(() => {});
  }

  /** Whether a person's edit would be accepted. */
  allows(ops: unknown): boolean {
    return this.attempt((batch) => applyRequests(batch, ops).faults.length === 0);
  }

  /** Lends out a batch, and then takes back all that was done in it. */
  attempt<Result>(work: (batch: Batch) => Result): Result {
    const batch = this.open();
    try {
      return work(batch);
    } finally {
      batch.takeBack();
    }
  }

  private open(): Batch {
    return new Batch(this.current, this.revision, this.catalog, this.tree);
  }

  /** All or none. */
  private apply(ops: unknown): Batch {
    const batch = applyRequests(this.open(), ops);
    if (batch.faults.length > 0) batch.takeBack();
    return batch;
  }

  private beneathProposals(change: () => void): void {
    for (const { batch } of [...this.proposals].reverse()) batch.takeBack();
    change();
    this.proposals = this.proposals.filter(({ revision }) => revision === undefined || revision > this.revision);
    for (const proposal of this.proposals) proposal.batch = this.apply(proposal.ops);
    this.current = this.tree.subtree(this.tree.rootId);
  }
}
