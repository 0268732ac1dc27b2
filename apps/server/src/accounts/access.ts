import type { Role } from './schemas.ts';

export type Access =
  /** No credential, or one that the route checks by itself. */
  | 'public'
  /** A person's session, whatever their workspaces. */
  | 'person'
  | 'operator'
  | Role
  /** An API token will not do, so that a token cannot make itself a successor. */
  | `${Role} in person`;

/** The studio's files. It matches every path, so it speaks only for those that no other route has. */
export const STUDIO_FILES = 'GET /*';

const EXCEPTIONS: Partial<Record<Access, string[]>> = {
  public: [
    ...[STUDIO_FILES, 'GET /frame/*', 'GET /app-sandbox'],
    ...['GET /p/:slug', 'GET /p/:slug/page', 'POST /p/:slug/data', 'POST /p/:slug/workflow'],
    ...['GET /api/access', 'POST /api/sign-in', 'POST /api/claim', 'POST /api/session'],
    ...['POST /api/invitations/preview', 'POST /api/invitations/accept'],
  ],
  person: ['GET /api/account', 'PUT /api/account/password', 'DELETE /api/session'],
  operator: [
    'PUT /api/model',
    'POST /api/model/test',
    'POST /api/workspaces',
    'GET /api/usage/workspaces',
    'PUT /api/usage/workspaces/:id/cap',
  ],
  'owner in person': [
    ...['PATCH /api/workspace', 'PATCH /api/members/:id', 'DELETE /api/members/:id'],
    ...['GET /api/invitations', 'POST /api/invitations', 'DELETE /api/invitations/:id'],
  ],
  'viewer in person': ['GET /api/tokens', 'POST /api/tokens', 'DELETE /api/tokens/:id'],
  owner: [
    ...['POST /api/mcp-servers', 'PATCH /api/mcp-servers/:name', 'DELETE /api/mcp-servers/:name'],
    ...['POST', 'PUT'].map((method) => `${method} /api/mcp-servers/:name/sign-in`),
  ],
  editor: ['GET /api/mcp', 'GET /api/mcp-servers'],
  // The body says whether these read or write, and they ask for an editor if they write.
  viewer: ['POST /api/tables/query', 'POST /api/pages/:id/data'],
};

const BY_ROUTE = new Map(
  Object.entries(EXCEPTIONS).flatMap(([access, routes]) => routes.map((route) => [route, access as Access])),
);

/** A route that is not listed needs a member to read and an editor to write, so a new one is guarded unasked. */
export function accessTo(method: string, route: string | undefined): Access {
  return BY_ROUTE.get(route ?? '') ?? (method === 'GET' || method === 'HEAD' ? 'viewer' : 'editor');
}
