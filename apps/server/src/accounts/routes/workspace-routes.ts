import type { Context } from 'hono';
import { type Api, byId, json, jsonBody, type RequestEnvironment, refused } from '../../api/route.ts';
import { type Accounts, refuseWithoutAccounts } from '../accounts.ts';
import type { GrantKind, Holder } from '../grants.ts';
import { requireRole } from '../roles.ts';
import { grantList, grantRequest, memberList, membership, newGrant, roleChange, workspaceName } from '../schemas.ts';

const done = { 204: { description: 'Done' }, ...refused };

/** Workspaces, their members, and the invitations and tokens that members make. */
export function addWorkspaceRoutes(api: Api, accounts: Accounts): void {
  const { members } = accounts;

  api.openapi(
    {
      method: 'post',
      path: '/api/workspaces',
      summary: 'Create a workspace, as the operator',
      request: { body: jsonBody(workspaceName) },
      responses: { 201: json(membership, 'The new workspace'), ...refused },
    },
    async (context) => {
      const { name } = context.req.valid('json');
      const id = (await members.createWorkspace(name, userIdIn(context))) as string;
      return context.json({ id, name, role: 'owner' as const, isOperators: false }, 201);
    },
  );

  api.openapi(
    {
      method: 'patch',
      path: '/api/workspace',
      summary: 'Rename the workspace',
      request: { body: jsonBody(workspaceName) },
      responses: done,
    },
    async (context) => {
      await members.renameWorkspace(context.var.workspace.id, context.req.valid('json').name);
      return context.body(null, 204);
    },
  );

  api.openapi(
    {
      method: 'get',
      path: '/api/members',
      summary: "List the workspace's members",
      responses: { 200: json(memberList, 'The members'), ...refused },
    },
    async (context) => context.json({ members: await members.list(context.var.workspace.id) }, 200),
  );

  api.openapi(
    {
      method: 'patch',
      path: '/api/members/{id}',
      summary: "Change a member's role",
      request: { params: byId, body: jsonBody(roleChange) },
      responses: done,
    },
    async (context) => {
      const { id } = context.req.valid('param');
      await members.change(context.var.workspace.id, id, context.req.valid('json').role);
      accounts.announceChange(id);
      return context.body(null, 204);
    },
  );

  api.openapi(
    {
      method: 'delete',
      path: '/api/members/{id}',
      summary: 'Remove a member, with their tokens and invitations',
      request: { params: byId },
      responses: done,
    },
    async (context) => {
      const { id } = context.req.valid('param');
      await members.change(context.var.workspace.id, id, undefined);
      accounts.announceChange(id);
      return context.body(null, 204);
    },
  );

  addGrantRoutes(api, accounts, { kind: 'invitations', path: '/api/invitations', noun: 'invitation' });
  addGrantRoutes(api, accounts, { kind: 'api_tokens', path: '/api/tokens', noun: 'API token' });
}

function addGrantRoutes(api: Api, accounts: Accounts, route: { kind: GrantKind; path: string; noun: string }): void {
  const { kind, path, noun } = route;
  const { grants } = accounts;
  const own = (context: Context<RequestEnvironment>): Required<Holder> => ({
    workspace_id: context.var.workspace.id,
    user_id: userIdIn(context),
  });
  const inReach = (context: Context<RequestEnvironment>): Holder =>
    context.var.role === 'owner' ? { workspace_id: context.var.workspace.id } : own(context);

  api.openapi(
    {
      method: 'get',
      path,
      summary: `List your ${noun}s or, as an owner, everyone's`,
      responses: { 200: json(grantList, 'No secrets'), ...refused },
    },
    async (context) => context.json({ items: await grants.list(kind, inReach(context)) }, 200),
  );

  api.openapi(
    {
      method: 'post',
      path,
      summary: `Make an ${noun}, with your role at most`,
      request: { body: jsonBody(grantRequest) },
      responses: { 201: json(newGrant, 'Its secret'), ...refused },
    },
    async (context) => {
      const request = context.req.valid('json');
      requireRole(context.var.role, request.role);
      return context.json(await grants.create(kind, own(context), request), 201);
    },
  );

  api.openapi(
    {
      method: 'delete',
      path: `${path}/{id}`,
      summary: `Revoke an ${noun}`,
      request: { params: byId },
      responses: done,
    },
    async (context) => {
      accounts.announceChange(await grants.revoke(kind, inReach(context), context.req.valid('param').id));
      return context.body(null, 204);
    },
  );
}

function userIdIn(context: Context<RequestEnvironment>): string {
  return context.var.caller.person?.id ?? refuseWithoutAccounts();
}
