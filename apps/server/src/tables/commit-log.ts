import type { Change } from '@mortise/agent';
import type { Author } from '@mortise/agent/documents';
import type { SelectQueryBuilder } from 'kysely';
import type { Database, Tables } from '../store/tables.ts';
import type { Step } from './steps.ts';

export interface TableTurn {
  turn: string;
  author: Author;
  at: number;
  changes: Change[];
  undone: boolean;
}

/** Every change that a workspace's tables have had. */
export class CommitLog {
  private readonly database: Database;
  private readonly workspaceId: string;

  constructor(database: Database, workspaceId: string) {
    this.database = database;
    this.workspaceId = workspaceId;
  }

  async append(commit: Pick<TableTurn, 'turn' | 'author' | 'changes'> & { steps: Step[] }): Promise<void> {
    const last = await this.commits().select('revision').orderBy('revision', 'desc').limit(1).executeTakeFirst();
    await this.database
      .insertInto('data_commits')
      .values({
        workspace_id: this.workspaceId,
        revision: (last?.revision ?? 0) + 1,
        turn: commit.turn,
        undone: 0,
        at: Date.now(),
        author: JSON.stringify(commit.author),
        changes: JSON.stringify(commit.changes),
        steps: JSON.stringify(commit.steps),
      })
      .execute();
  }

  /** What a turn did, in order. */
  async changesOf(turn: string): Promise<Change[]> {
    const commits = await this.commits().select('changes').where('turn', '=', turn).orderBy('revision').execute();
    return commits.flatMap(({ changes }) => JSON.parse(changes));
  }

  /** A turn's steps in order, or none once it has been undone. */
  async standingSteps(turn: string): Promise<Step[]> {
    const commits = await this.commits()
      .select('steps')
      .where((commit) => commit.and({ turn, undone: 0 }))
      .orderBy('revision')
      .execute();
    return commits.flatMap(({ steps }) => JSON.parse(steps));
  }

  async markUndone(turn: string): Promise<void> {
    await this.database
      .updateTable('data_commits')
      .set({ undone: 1 })
      .where((commit) => commit.and({ workspace_id: this.workspaceId, turn }))
      .execute();
  }

  /** Those of a conversation's runs whose changes were undone. */
  async undoneRuns(conversationId: string): Promise<string[]> {
    const runs = this.database
      .selectFrom('runs')
      .select('id')
      .where((run) => run.and({ workspace_id: this.workspaceId, conversation_id: conversationId }));
    const commits = await this.commits()
      .select('turn')
      .distinct()
      .where('turn', 'in', runs)
      .where('undone', '=', 1)
      .execute();
    return commits.map(({ turn }) => turn);
  }

  /** The turns of the last commits, the newest first. */
  async latest(limit: number): Promise<TableTurn[]> {
    const commits = await this.commits()
      .select(['turn', 'author', 'at', 'changes', 'undone'])
      .orderBy('revision', 'desc')
      .limit(limit)
      .execute();
    const turns = new Map<string, TableTurn>();
    for (const { turn, author, at, changes, undone } of commits) {
      const later = turns.get(turn) ?? {
        turn,
        author: JSON.parse(author),
        at: Number(at),
        changes: [],
        undone: undone === 1,
      };
      turns.set(turn, { ...later, changes: [...JSON.parse(changes), ...later.changes] });
    }
    return [...turns.values()];
  }

  private commits(): SelectQueryBuilder<Tables, 'data_commits', object> {
    return this.database.selectFrom('data_commits').where('workspace_id', '=', this.workspaceId);
  }
}
