import { listChanges, undoTurn } from '@mortise/agent/documents';
import { openPageEditor } from '@mortise/pages';
import { Refusal } from '../../refusal.ts';
import type { Runner } from '../../runs/runner.ts';
import { type Api, byId, json, jsonBody, refused } from '../route.ts';
import { newConversationResponse, runRequest, runResponse, undoResponse } from '../schemas.ts';

export function addRunRoutes(api: Api, runner: Runner): void {
  api.openapi(
    {
      method: 'post',
      path: '/api/pages/{id}/conversations',
      summary: "Start a fresh conversation, which becomes the page's current one",
      request: { params: byId },
      responses: { 201: json(newConversationResponse, 'The new conversation'), ...refused },
    },
    async (context) => {
      const id = await context.var.workspace.conversations.create(context.req.valid('param').id);
      return context.json({ id }, 201);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/conversations/{id}/runs',
      summary: 'Send a message',
      request: { params: byId, body: jsonBody(runRequest) },
      responses: { 202: json(runResponse, 'The message is stored, and the run has begun'), ...refused },
    },
    async (context) => {
      const runId = await runner.start(context.var.workspace, context.req.valid('param').id, context.req.valid('json'));
      return context.json({ runId }, 202);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/runs/{id}/cancel',
      summary: 'Stop a run, keeping what it has committed',
      request: { params: byId },
      responses: { 204: { description: 'The run is stopping, or had ended' }, ...refused },
    },
    async (context) => {
      const { runs, pages } = context.var.workspace;
      const run = await runs.get(context.req.valid('param').id);
      pages.publish(run.pageId, { type: 'cancel', runId: run.id });
      return context.body(null, 204);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/runs/{id}/undo',
      summary: 'Revert what a run did to its page',
      request: { params: byId },
      responses: { 200: json(undoResponse, 'What was reverted, and what was not'), ...refused },
    },
    async (context) => {
      const { runs, pages } = context.var.workspace;
      const { id: turn, pageId, running } = await runs.get(context.req.valid('param').id);
      if (running) throw new Refusal('run_in_progress', 'This run is still going. Stop it, then undo it.');
      const { commit, kept } = await undoTurn(pages, openPageEditor, { id: pageId, turn, author: { kind: 'person' } });
      return context.json({ changes: listChanges(pageId, commit?.edits ?? []), kept }, 200);
    },
  );
}
