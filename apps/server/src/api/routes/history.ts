import { listChanges } from '@mortise/agent/documents';
import { listVersions, readVersion, restoreVersion } from '@mortise/pages';
import { z } from 'zod';
import { randomId } from '../../random-id.ts';
import { undoTurnOf } from '../../runs/undo-turn.ts';
import { type Api, byId, json, jsonBody, refused } from '../route.ts';
import { editResponse, pageHistory, pageVersion, restoreRequest, undoRequest, undoResponse } from '../schemas.ts';

/** These go by the commit log alone, so they reach what an MCP client did, and turns that have left their conversation. */
export function addHistoryRoutes(api: Api): void {
  api.openapi(
    {
      method: 'get',
      path: '/api/pages/{id}/history',
      summary: 'List the versions of a page',
      request: { params: byId },
      responses: { 200: json(pageHistory, 'The versions, the newest first'), ...refused },
    },
    async (context) => {
      const [{ pages }, { id }] = [context.var.workspace, context.req.valid('param')];
      await pages.read(id);
      return context.json({ versions: listVersions(id, await pages.commitsAfter(id, 0)) }, 200);
    },
  );

  api.openapi(
    {
      method: 'get',
      path: '/api/pages/{id}/history/{revision}',
      summary: 'Read a page as it was at a revision',
      request: { params: byId.extend({ revision: z.coerce.number().openapi({ param: { required: true } }) }) },
      responses: { 200: json(pageVersion, 'The page'), ...refused },
    },
    async (context) => {
      const { id, revision } = context.req.valid('param');
      return context.json({ revision, page: await readVersion(context.var.workspace.pages, id, revision) }, 200);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/pages/{id}/restore',
      summary: 'Make a page what it was at a revision, in a commit that can be undone',
      request: { params: byId, body: jsonBody(restoreRequest) },
      responses: { 200: json(editResponse, 'What changed'), ...refused },
    },
    async (context) => {
      const [{ pages }, { id }] = [context.var.workspace, context.req.valid('param')];
      const { revision: wanted, turn = `hand-${randomId()}` } = context.req.valid('json');
      const commit = await restoreVersion(pages, id, wanted, { author: { kind: 'person' }, turn });
      const { revision } = commit ?? (await pages.read(id));
      return context.json({ revision, changes: listChanges(id, commit?.edits ?? []) }, 200);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/pages/{id}/undo',
      summary: 'Revert what one turn did to a page, to workflows and to tables',
      request: { params: byId, body: jsonBody(undoRequest) },
      responses: { 200: json(undoResponse, 'What was reverted, and what was not'), ...refused },
    },
    async (context) => {
      const [{ id: pageId }, { turn }] = [context.req.valid('param'), context.req.valid('json')];
      return context.json(await undoTurnOf(context.var.workspace, { pageId }, turn), 200);
    },
  );
}
