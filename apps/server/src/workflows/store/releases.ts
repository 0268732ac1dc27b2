import { createHash } from 'node:crypto';
import { nextTick, type Release, type WorkflowNode } from '@mortise/workflows';
import { LRUCache } from 'lru-cache';
import type { Scope } from '../../store/store.ts';
import type { Database } from '../../store/tables.ts';
import { inTurn } from '../../store/transactions.ts';
import { announce } from './news.ts';
import { RETENTION } from './retention.ts';

/** A release as the store keeps it. */
export interface Pinned extends Release {
  id: string;
  /** By trigger, the id of the page that may start it. A page keeps that when it is renamed. */
  pages: Record<string, string>;
}

/** An id is a digest of the content, so an entry is never out of date. Runs that share one also share its plan. */
const parsed = new LRUCache<string, Pinned>({ maxSize: 20_000_000 });

export function digest(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('base64url').slice(0, 22);
}

export function mainNodes({ main, workflows }: Release): WorkflowNode[] {
  return workflows[main]?.document.nodes ?? [];
}

export function mainRevision({ main, workflows }: Release): number {
  return workflows[main]?.revision ?? 0;
}

export function tickAfter({ settings }: WorkflowNode, time: number): number | undefined {
  return nextTick(settings as { cron: string; timeZone: string }, time);
}

/** Answers its id. Refer to it in the same transaction, since a release that nothing uses is pruned. */
export async function keepRelease(
  transaction: Database,
  workspace_id: string,
  release: Omit<Pinned, 'id'>,
): Promise<string> {
  const id = digest(release);
  await transaction
    .insertInto('workflow_releases')
    .values({ workspace_id, id, workflow_id: release.main, body: JSON.stringify(release) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return id;
}

/** Which version of each workflow its triggers run. */
export class Releases {
  private readonly scope: Scope;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  async get(id: string): Promise<Pinned> {
    const known = parsed.get(id);
    if (known) return known;
    const { body } = await this.scope.database
      .selectFrom('workflow_releases')
      .select('body')
      .where((row) => row.and({ workspace_id: this.scope.workspaceId, id }))
      .executeTakeFirstOrThrow();
    const release: Pinned = { id, ...JSON.parse(body) };
    parsed.set(id, release, { size: body.length });
    return release;
  }

  async active(workflow: { id: string } | { hook: string }): Promise<Pinned | undefined> {
    const row = await this.scope.database
      .selectFrom('workflows')
      .select('release_id')
      .where((row) => row.and({ workspace_id: this.scope.workspaceId, ...workflow }))
      .executeTakeFirst();
    return row?.release_id ? this.get(row.release_id) : undefined;
  }

  /** With no release, it deactivates. Runs under way keep theirs. */
  async setActive(id: string, release?: Omit<Pinned, 'id'>): Promise<void> {
    const { database, workspaceId: workspace_id } = this.scope;
    const own = { workspace_id, workflow_id: id };
    const schedules = (release ? mainNodes(release) : []).flatMap((node) => {
      const next_at = node.type === 'schedule' && tickAfter(node, Date.now());
      return next_at ? { ...own, node: node.id, next_at } : [];
    });
    await inTurn(database, RETENTION, async (transaction) => {
      const release_id = release ? await keepRelease(transaction, workspace_id, release) : null;
      await transaction
        .updateTable('workflows')
        .set({ release_id, active_revision: release ? mainRevision(release) : null })
        .where((row) => row.and({ workspace_id, id }))
        .execute();
      await transaction
        .deleteFrom('workflow_schedules')
        .where((row) => row.and(own))
        .execute();
      if (schedules.length > 0) await transaction.insertInto('workflow_schedules').values(schedules).execute();
    });
    announce(this.scope, id, { kind: 'changed' });
  }
}
