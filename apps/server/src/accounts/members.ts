import { randomId } from '../random-id.ts';
import { notFound, Refusal } from '../refusal.ts';
import { WORKSPACE } from '../store/open-store.ts';
import type { Database } from '../store/tables.ts';
import type { Member, Membership, Role } from './schemas.ts';

/** Workspaces, and who has which role in them. The operator is whoever made the first, which has the laptop's data. */
export class Members {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  /** Nobody, until the server is claimed. */
  operator(): Promise<string | undefined> {
    return operatorIn(this.database);
  }

  /** Answers nothing if the id is taken. */
  createWorkspace(name: string, userId: string, id = randomId()): Promise<string | undefined> {
    return this.database.transaction().execute(async (transaction) => {
      const created = await transaction
        .insertInto('workspaces')
        .values({ id, name, created_by: userId, created_at: Date.now() })
        .onConflict((conflict) => conflict.doNothing())
        .returning('id')
        .executeTakeFirst();
      if (created) await addMember(transaction, id, userId, 'owner');
      return created?.id;
    });
  }

  async renameWorkspace(id: string, name: string): Promise<void> {
    await this.database.updateTable('workspaces').set({ name }).where('id', '=', id).execute();
  }

  /** In the order of joining. */
  async workspacesOf(userId: string): Promise<Membership[]> {
    const rows = await this.database
      .selectFrom('members')
      .innerJoin('workspaces', 'workspaces.id', 'members.workspace_id')
      .select(['id', 'name', 'role'])
      .where('user_id', '=', userId)
      .orderBy('joined_at')
      .orderBy('id')
      .execute();
    return rows.map((row) => ({ ...row, isOperators: row.id === WORKSPACE }));
  }

  list(workspaceId: string): Promise<Member[]> {
    return membersOf(this.database, workspaceId);
  }

  /** With no role, removes the member, and so their tokens and invitations. */
  change(workspace_id: string, user_id: string, role: Role | undefined): Promise<void> {
    return this.database.transaction().execute(async (transaction) => {
      // Locks the workspace, so that two owners cannot each remove the other.
      await transaction.updateTable('workspaces').set({ id: workspace_id }).where('id', '=', workspace_id).execute();
      const members = await membersOf(transaction, workspace_id);
      if (!members.some(({ id }) => id === user_id)) notFound('member', user_id);
      const key = { workspace_id, user_id };
      if (role !== 'owner') {
        if (workspace_id === WORKSPACE && user_id === (await operatorIn(transaction)))
          throw new Refusal('edit_refused', 'The operator stays an owner of the first workspace.');
        if (!members.some((other) => other.role === 'owner' && other.id !== user_id))
          throw new Refusal('edit_refused', 'A workspace needs an owner. Make someone else one first.');
        await transaction
          .deleteFrom('invitations')
          .where((where) => where.and(key))
          .execute();
      }
      await (role
        ? transaction
            .updateTable('members')
            .set({ role })
            .where((where) => where.and(key))
        : transaction.deleteFrom('members').where((where) => where.and(key))
      ).execute();
    });
  }
}

/** Answers false, and changes nothing, for someone who is a member already. */
export async function addMember(database: Database, workspaceId: string, userId: string, role: Role): Promise<boolean> {
  const added = await database
    .insertInto('members')
    .values({ workspace_id: workspaceId, user_id: userId, role, joined_at: Date.now() })
    .onConflict((conflict) => conflict.doNothing())
    .returning('user_id')
    .executeTakeFirst();
  return added !== undefined;
}

function membersOf(database: Database, workspaceId: string): Promise<Member[]> {
  return database
    .selectFrom('members')
    .innerJoin('auth_users', 'auth_users.id', 'members.user_id')
    .select(['id', 'name', 'email', 'role'])
    .where('workspace_id', '=', workspaceId)
    .orderBy('joined_at')
    .execute();
}

async function operatorIn(database: Database): Promise<string | undefined> {
  const first = database.selectFrom('workspaces').select('created_by').where('id', '=', WORKSPACE);
  return (await first.executeTakeFirst())?.created_by;
}
