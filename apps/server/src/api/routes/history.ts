import { listChanges, undoTurn } from '@mortise/agent/documents';
import { openPageEditor } from '@mortise/pages';
import { notFound } from '../../refusal.ts';
import type { PageStore } from '../../store/pages.ts';
import { undoTables } from '../../tables/undo-tables.ts';
import { type Api, byId, json, jsonBody, refused } from '../route.ts';
import { type PageTurn, pageHistory, undoRequest, undoResponse } from '../schemas.ts';

/** These go by the commit log alone, so they reach what an MCP client did, and turns that have left their conversation. */
export function addHistoryRoutes(api: Api): void {
  api.openapi(
    {
      method: 'get',
      path: '/api/pages/{id}/history',
      summary: 'List what agents have done to a page',
      request: { params: byId },
      responses: { 200: json(pageHistory, 'The turns, the newest first'), ...refused },
    },
    async (context) =>
      context.json({ turns: await turnsOf(context.var.workspace.pages, context.req.valid('param').id) }, 200),
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/pages/{id}/undo',
      summary: 'Revert what one turn did to a page and to tables',
      request: { params: byId, body: jsonBody(undoRequest) },
      responses: { 200: json(undoResponse, 'What was reverted, and what was not'), ...refused },
    },
    async (context) => {
      const { runs, pages } = context.var.workspace;
      const [{ id }, { turn }] = [context.req.valid('param'), context.req.valid('json')];
      const run = await runs.findEnded(turn);
      const { commit, kept } = await undoTurn(pages, openPageEditor, { id, turn, author: { kind: 'person' } });
      if (!commit && run?.pageId !== id && !(await turnsOf(pages, id)).some((known) => known.id === turn)) {
        notFound('turn', turn);
      }
      const data = await undoTables(context.var.workspace, turn);
      const changes = [...data.changes, ...listChanges(id, commit?.edits ?? [])];
      return context.json({ changes, kept: [...data.kept, ...kept] }, 200);
    },
  );
}

async function turnsOf(pages: PageStore, pageId: string): Promise<PageTurn[]> {
  await pages.read(pageId);
  const commits = await pages.commitsAfter(pageId, 0);
  const undone = new Set(commits.map(({ undoes }) => undoes));
  const byTurn = new Map<string, Pick<(typeof commits)[number], 'author' | 'at' | 'edits'>>();
  for (const { turn, author, at, edits } of commits) {
    if (turn) byTurn.set(turn, { author, at, edits: byTurn.get(turn)?.edits.concat(edits) ?? edits });
  }
  return [...byTurn].reverse().map(([id, { author, at, edits }]) => ({
    id,
    client: author.name,
    at,
    changes: listChanges(pageId, edits),
    undone: undone.has(id),
  }));
}
