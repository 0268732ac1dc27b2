import type { ServerResponse } from 'node:http';
import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler } from 'hono';
import { matchedRoutes } from 'hono/route';
import type { RequestEnvironment } from '../api/route.ts';
import { Refusal } from '../refusal.ts';
import type { Store, Workspace } from '../store/store.ts';
import { type Access, accessTo, STUDIO_FILES } from './access.ts';
import { type Accounts, type Caller, refuseWithoutAccounts } from './accounts.ts';
import type { Outfits } from './outfits.ts';
import { requireRole } from './roles.ts';
import type { Role } from './schemas.ts';

export const WORKSPACE_HEADER = 'Mortise-Workspace';
/** For what no process announces: a session that expires, or a password that the command line resets. */
const RECHECK_MS = 30_000;

export function credentialIn(context: Context): string {
  return /^Bearer (.+)$/i.exec(context.req.header('authorization') ?? '')?.[1] ?? '';
}

/** Stands before every route. What it lets through can reach only its caller's workspace. */
export function requireAccess(
  accounts: Accounts,
  store: Store,
  outfits: Outfits,
): MiddlewareHandler<RequestEnvironment> {
  // One for each member, which signs their commits. Their MCP sessions go by it.
  const views = new Map<string, Workspace>();

  return async (context, next) => {
    const access = accessTo(context.req.method, routeOf(context));
    if (access === 'public') return next();
    const [credential, named] = [credentialIn(context), context.req.header(WORKSPACE_HEADER)];
    const identify = (): Promise<Caller | undefined> => accounts.identify(credential, named);
    const caller = (await identify()) ?? refuseStranger((await accounts.state()) !== 'none');
    authorise(caller, access);

    context.set('caller', caller);
    if (caller.member) {
      const { workspaceId, role } = caller.member;
      const key = `${workspaceId} ${caller.person?.id}`;
      const workspace = views.get(key) ?? store.workspace(workspaceId, caller.person?.name);
      views.set(key, workspace);
      context.set('workspace', workspace);
      context.set('role', role);
      context.set('outfit', outfits.of(workspaceId));
    }
    await next();
    // Our own streams write straight to Node's response, and those of MCP are bodies.
    const { outgoing } = context.env as HttpBindings;
    if (outgoing.headersSent || context.res.headers.get('content-type')?.startsWith('text/event-stream'))
      cutWhenAccessChanges(outgoing, accounts, caller, identify);
  };
}

function routeOf(context: Context): string | undefined {
  const handlers = matchedRoutes(context).filter(({ method, path }) => method !== 'ALL' || !path.endsWith('*'));
  const names = handlers.map(({ method, path }) => `${method} ${path}`);
  return names.find((name) => name !== STUDIO_FILES) ?? (context.req.path.startsWith('/api/') ? undefined : names[0]);
}

function authorise({ person, session, isOperator, member }: Caller, access: Exclude<Access, 'public'>): void {
  if (access === 'operator') {
    requireOperator({ isOperator });
    return;
  }
  if (access.endsWith('person')) {
    if (!person) refuseWithoutAccounts();
    if (!session) throw new Refusal('forbidden', 'An API token cannot do this. Sign in to the studio.');
  }
  if (access === 'person') return;
  if (!member) throw new Refusal('forbidden', 'You are not a member of this workspace. Ask an owner to invite you.');
  requireRole(member.role, access.replace(' in person', '') as Role);
}

export function requireOperator({ isOperator }: Pick<Caller, 'isOperator'>): void {
  if (!isOperator) throw new Refusal('forbidden', 'Only the operator, who claimed this server, can do this.');
}

function refuseStranger(hasAccounts: boolean): never {
  throw new Refusal(
    'not_signed_in',
    hasAccounts
      ? 'Sign in to the studio, or send "Authorization: Bearer TOKEN" with an API token that was made there.'
      : 'Open the URL that Mortise printed, or send "Authorization: Bearer TOKEN".',
  );
}

/** A stream outlives the check that let it in. Its reader connects again, and is judged afresh. */
function cutWhenAccessChanges(
  stream: ServerResponse,
  accounts: Accounts,
  { person, member }: Caller,
  identify: () => Promise<Caller | undefined>,
): void {
  if (stream.closed) return;
  const recheck = async (): Promise<void> => {
    const now = (await identify().catch(() => undefined))?.member;
    if (now?.workspaceId !== member?.workspaceId || now?.role !== member?.role) stream.destroy();
  };
  const unsubscribe = accounts.onChange(person?.id, recheck);
  const timer = person && setInterval(recheck, RECHECK_MS).unref();
  stream.once('close', () => {
    unsubscribe();
    clearInterval(timer);
  });
  // A change may have come between the first check and the subscription.
  void recheck();
}
