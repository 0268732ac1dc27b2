import type { ColumnDefinitionBuilder, CreateTableBuilder } from 'kysely';
import type { Database } from '../store/tables.ts';
import type { Role } from './schemas.ts';

export interface AccountTables {
  /** better-auth's. It also has `auth_sessions`, `auth_accounts` and `auth_verifications`, which only it touches. */
  auth_users: { id: string; name: string; email: string };
  workspaces: { id: string; name: string; created_by: string; created_at: number };
  members: { workspace_id: string; user_id: string; role: Role; joined_at: number };
  invitations: Grant & { expires_at: number };
  api_tokens: Grant;
  /** A workspace's MCP servers, sign-ins, skills and secrets, by path. */
  workspace_settings: { workspace_id: string; name: string; value: string };
}

/** A secret that a member has handed out. Only its digest is kept, and it goes when the member does. */
interface Grant {
  workspace_id: string;
  user_id: string;
  id: string;
  digest: string;
  name: string;
  role: Role;
  created_at: number;
}

type Table = CreateTableBuilder<string, string>;

export async function createAccounts({ schema }: Database): Promise<void> {
  const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
  const withText = (table: Table, names: string[], build = required): Table =>
    names.reduce((rest, name) => rest.addColumn(name, 'text', build), table);
  const withOptional = (table: Table, names: string[]): Table => withText(table, names, (column) => column);
  const withId = (name: string): Table => schema.createTable(name).addColumn('id', 'text', (id) => id.primaryKey());
  const ofUser = (table: Table, name: string): Table =>
    table.addColumn(name, 'text', (column) => required(column).references('auth_users.id').onDelete('cascade'));
  // Times are ISO text and flags are integers on both databases, so that a backup moves between them.
  const authTable = (name: string, texts: string[]): Table =>
    withText(withId(`auth_${name}`), [...texts, 'createdAt', 'updatedAt']);
  const grants = (name: string): Table =>
    withText(withId(name), ['workspace_id', 'user_id', 'digest', 'name', 'role'])
      .addColumn('created_at', 'bigint', required)
      .addUniqueConstraint(`${name}_digest`, ['digest'])
      .addForeignKeyConstraint(
        `${name}_member`,
        ['workspace_id', 'user_id'],
        'members',
        ['workspace_id', 'user_id'],
        (key) => key.onDelete('cascade'),
      );

  const statements = [
    withOptional(authTable('users', ['name', 'email']), ['image'])
      .addColumn('emailVerified', 'integer', required)
      .addUniqueConstraint('auth_users_email', ['email']),
    withOptional(ofUser(authTable('sessions', ['token', 'expiresAt']), 'userId'), [
      'ipAddress',
      'userAgent',
    ]).addUniqueConstraint('auth_sessions_token', ['token']),
    withOptional(ofUser(authTable('accounts', ['accountId', 'providerId']), 'userId'), [
      ...['password', 'scope', 'idToken'],
      ...['accessToken', 'accessTokenExpiresAt', 'refreshToken', 'refreshTokenExpiresAt'],
    ]),
    authTable('verifications', ['identifier', 'value', 'expiresAt']),

    withText(withId('workspaces'), ['name', 'created_by']).addColumn('created_at', 'bigint', required),
    ofUser(schema.createTable('members'), 'user_id')
      .addColumn('workspace_id', 'text', (column) => required(column).references('workspaces.id'))
      .addColumn('role', 'text', required)
      .addColumn('joined_at', 'bigint', required)
      .addPrimaryKeyConstraint('members_key', ['workspace_id', 'user_id']),
    grants('invitations').addColumn('expires_at', 'bigint', required),
    grants('api_tokens'),
    withText(schema.createTable('workspace_settings'), ['workspace_id', 'name', 'value']).addPrimaryKeyConstraint(
      'workspace_settings_key',
      ['workspace_id', 'name'],
    ),

    schema.createIndex('auth_sessions_by_user').on('auth_sessions').column('userId'),
    schema.createIndex('auth_accounts_by_user').on('auth_accounts').column('userId'),
    schema.createIndex('members_by_user').on('members').column('user_id'),
    schema.createIndex('image_origins_by_page').on('image_origins').column('page_id'),
  ];
  for (const statement of statements) await statement.execute();
}
