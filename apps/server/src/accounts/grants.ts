import { createHash } from 'node:crypto';
import { randomId } from '../random-id.ts';
import { notFound, Refusal } from '../refusal.ts';
import type { Database } from '../store/tables.ts';
import { addMember } from './members.ts';
import { isAtLeast } from './roles.ts';
import type { Grant, GrantRequest, InvitationOffer, NewGrant, Person, Role } from './schemas.ts';

export type GrantKind = 'invitations' | 'api_tokens';

/** Those of a workspace, or of one of its members. */
export interface Holder {
  workspace_id: string;
  user_id?: string;
}

/** It tells an API token from a session, and lets a scanner find one that has leaked. */
export const TOKEN_PREFIX = 'mortise_';
const INVITATION_MS = 7 * 24 * 3_600_000;

/** The secrets that members hand out: invitations and API tokens. */
export class Grants {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  async create(kind: GrantKind, holder: Required<Holder>, request: GrantRequest): Promise<NewGrant> {
    const [id, now] = [randomId(), Date.now()];
    const secret = `${kind === 'api_tokens' ? TOKEN_PREFIX : ''}${randomId(32)}`;
    const row = { ...holder, ...request, id, digest: digestOf(secret), created_at: now };
    await (kind === 'invitations'
      ? this.database.insertInto(kind).values({ ...row, expires_at: now + INVITATION_MS })
      : this.database.insertInto(kind).values(row)
    ).execute();
    return { id, secret };
  }

  async list(kind: GrantKind, holder: Holder): Promise<Grant[]> {
    await this.database.deleteFrom('invitations').where('expires_at', '<=', Date.now()).execute();
    return this.database
      .selectFrom(this.database.dynamic.table(kind).as('granted'))
      .innerJoin('auth_users', 'auth_users.id', 'granted.user_id')
      .select(['granted.id', 'granted.name', 'role', 'created_at as createdAt', 'auth_users.name as by'])
      .where((where) => where.and(holder))
      .orderBy('created_at', 'desc')
      .execute();
  }

  /** Answers whose it was. */
  async revoke(kind: GrantKind, holder: Holder, id: string): Promise<string> {
    const revoked = await this.database
      .deleteFrom(kind)
      .where((where) => where.and({ ...holder, id }))
      .returning('user_id')
      .executeTakeFirst();
    return revoked?.user_id ?? notFound(kind === 'invitations' ? 'invitation' : 'token', id);
  }

  /** A token has its own role or its member's present one, whichever is weaker. */
  async findToken(secret: string): Promise<{ person: Person; workspaceId: string; role: Role } | undefined> {
    const row = await this.database
      .selectFrom('api_tokens as token')
      .innerJoin('members', (join) =>
        join.onRef('members.workspace_id', '=', 'token.workspace_id').onRef('members.user_id', '=', 'token.user_id'),
      )
      .innerJoin('auth_users', 'auth_users.id', 'token.user_id')
      .select(['auth_users.id', 'auth_users.name', 'email', 'token.workspace_id', 'token.role', 'members.role as most'])
      .where('digest', '=', digestOf(secret))
      .executeTakeFirst();
    if (!row) return undefined;
    const { workspace_id: workspaceId, role, most, ...person } = row;
    return { person, workspaceId, role: isAtLeast(most, role) ? role : most };
  }

  async findInvitation(secret: string): Promise<InvitationOffer & { id: string; workspaceId: string }> {
    const found = await this.database
      .selectFrom('invitations')
      .innerJoin('workspaces', 'workspaces.id', 'workspace_id')
      .innerJoin('auth_users', 'auth_users.id', 'user_id')
      .select(['invitations.id', 'workspace_id as workspaceId', 'workspaces.name as workspace', 'role'])
      .select('auth_users.name as by')
      .where('digest', '=', digestOf(secret))
      .where('expires_at', '>', Date.now())
      .executeTakeFirst();
    return found ?? refuseInvitation();
  }

  /** An invitation admits one person. A member who opens it keeps their role, and does not use it up. */
  accept(invitation: { id: string; workspaceId: string; role: Role }, userId: string): Promise<void> {
    return this.database.transaction().execute(async (transaction) => {
      if (!(await addMember(transaction, invitation.workspaceId, userId, invitation.role))) return;
      const used = await transaction.deleteFrom('invitations').where('id', '=', invitation.id).executeTakeFirst();
      if (!used.numDeletedRows) refuseInvitation();
    });
  }
}

function refuseInvitation(): never {
  throw new Refusal('not_found', 'This invitation was used or withdrawn, or has expired. Ask for a new one.');
}

function digestOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}
