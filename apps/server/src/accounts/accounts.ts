import { isSecret } from '../api/guards.ts';
import { Refusal } from '../refusal.ts';
import type { Notifier, Topic } from '../store/notifier.ts';
import { WORKSPACE } from '../store/open-store.ts';
import type { Database } from '../store/tables.ts';
import { Grants, TOKEN_PREFIX } from './grants.ts';
import { Members } from './members.ts';
import type { People } from './people.ts';
import type { Person, Role, ServerAccess } from './schemas.ts';

export interface AccountOptions {
  /** Others can reach the server. Once it is claimed, it has accounts whatever this says. */
  required: boolean;
  token: string;
  signInCode: string;
}

/** Who makes a request. */
export interface Caller {
  /** Absent on a server with no accounts. */
  person?: Person;
  /** Absent for an API token. */
  session?: string;
  isOperator: boolean;
  /** Absent if they are not a member of the workspace that they named. */
  member?: { workspaceId: string; role: Role };
}

/** Tells who a credential stands for. All that it knows is in the store, so every process gives the same answer. */
export class Accounts {
  readonly members: Members;
  readonly grants: Grants;
  readonly options: AccountOptions;
  private readonly database: Database;
  private readonly notifier: Notifier;
  private loaded: Promise<People> | undefined;
  private operator: string | undefined;

  constructor({ database, notifier }: { database: Database; notifier: Notifier }, options: AccountOptions) {
    this.database = database;
    this.notifier = notifier;
    this.options = options;
    this.members = new Members(database);
    this.grants = new Grants(database);
  }

  /** Asks the store until it is claimed, which another process may do at any moment. */
  async state(): Promise<ServerAccess['accounts']> {
    this.operator ??= await this.members.operator();
    if (this.operator !== undefined) return 'claimed';
    return this.options.required ? 'unclaimed' : 'none';
  }

  /** A server with no accounts never loads better-auth. */
  async people(): Promise<People> {
    if ((await this.state()) === 'none') refuseWithoutAccounts();
    this.loaded ??= import('./people.ts').then(({ People }) => new People(this.database, this.options.token));
    return this.loaded;
  }

  /** With no `workspaceId`, a person works in the workspace that they joined first. */
  async identify(credential: string, workspaceId?: string): Promise<Caller | undefined> {
    const isMeant = (id: string): boolean => workspaceId === undefined || workspaceId === id;
    if ((await this.state()) === 'none') {
      const member = isMeant(WORKSPACE) ? ({ workspaceId: WORKSPACE, role: 'owner' } as const) : undefined;
      return isSecret(credential, this.options.token) ? { isOperator: true, member } : undefined;
    }
    if (credential.startsWith(TOKEN_PREFIX)) {
      const found = await this.grants.findToken(credential);
      if (!found) return undefined;
      const { person, ...member } = found;
      return { person, isOperator: false, member: isMeant(member.workspaceId) ? member : undefined };
    }
    const person = credential ? await (await this.people()).find(credential) : undefined;
    if (!person) return undefined;
    const found = (await this.members.workspacesOf(person.id)).find(({ id }) => isMeant(id));
    const member = found && { workspaceId: found.id, role: found.role };
    return { person, session: credential, isOperator: person.id === this.operator, member };
  }

  /** Tells every process that this person may have lost some access. With no id: whoever has the server's token. */
  announceChange(userId?: string): void {
    this.notifier.publish(topicOf(userId), { type: 'access' });
  }

  onChange(userId: string | undefined, listener: () => void): () => void {
    return this.notifier.subscribe(topicOf(userId), listener);
  }
}

export function refuseWithoutAccounts(): never {
  throw new Refusal(
    'not_configured',
    'This server has no accounts. Start it with --host or --public-url to have them.',
  );
}

function topicOf(userId = ''): Topic {
  return { workspaceId: 'access', pageId: userId };
}
