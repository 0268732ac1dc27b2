import { listChanges } from '@mortise/agent/documents';
import { editPage } from '@mortise/pages';
import { renamePage } from '../../publishing/rename-page.ts';
import { storedPageHost } from '../../runs/stored-page-host.ts';
import { type Api, byId, json, jsonBody, refused } from '../route.ts';
import {
  editRequest,
  editResponse,
  listQuery,
  newPageRequest,
  pageDetail,
  pageList,
  renamePageRequest,
} from '../schemas.ts';

export function addPageRoutes(api: Api): void {
  const responses = { 200: json(pageDetail, 'The page'), ...refused };

  api.openapi(
    {
      method: 'get',
      path: '/api/pages',
      summary: 'List the pages',
      request: { query: listQuery },
      responses: { 200: json(pageList, 'The pages'), ...refused },
    },
    async (context) => {
      const { limit, cursor } = context.req.valid('query');
      return context.json(await context.var.workspace.pages.list(limit, cursor), 200);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/pages',
      summary: 'Create an empty page',
      request: { body: json(newPageRequest, '') },
      responses: { 201: json(pageDetail, 'The new page'), ...refused },
    },
    async (context) =>
      context.json(await context.var.workspace.pages.create(context.req.valid('json').name ?? ''), 201),
  );

  api.openapi(
    { method: 'get', path: '/api/pages/{id}', summary: 'Read a page', request: { params: byId }, responses },
    async (context) => {
      const { id } = context.req.valid('param');
      const { pages } = context.var.workspace;
      return context.json({ ...(await pages.get(id)), catalog: await pages.ownCatalog(id) }, 200);
    },
  );

  api.openapi(
    {
      method: 'patch',
      path: '/api/pages/{id}',
      summary: 'Rename a page',
      request: { params: byId, body: jsonBody(renamePageRequest) },
      responses,
    },
    async (context) => {
      const [{ id }, { name }] = [context.req.valid('param'), context.req.valid('json')];
      return context.json(await renamePage(context.var.workspace, context.var.outfit.machine, id, name), 200);
    },
  );

  api.openapi(
    {
      method: 'delete',
      path: '/api/pages/{id}',
      summary: 'Delete a page with its conversations, and stop its runs',
      request: { params: byId },
      responses: { 204: { description: 'Deleted' }, ...refused },
    },
    async (context) => {
      await context.var.workspace.pages.delete(context.req.valid('param').id);
      return context.body(null, 204);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/pages/{id}/edits',
      summary: "Apply a person's edits, all or none",
      request: { params: byId, body: jsonBody(editRequest) },
      responses: { 200: json(editResponse, 'What changed'), ...refused },
    },
    async (context) => {
      const { id } = context.req.valid('param');
      const host = storedPageHost(context.var.workspace, id);
      const { ops, turn } = context.req.valid('json');
      const commit = await editPage(host, id, ops, { author: { kind: 'person' }, turn });
      const { revision } = commit ?? (await host.read(id));
      return context.json({ revision, changes: listChanges(id, commit?.edits ?? []) }, 200);
    },
  );
}
