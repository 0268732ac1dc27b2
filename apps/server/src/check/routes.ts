import { withAndWithoutTurn } from '@mortise/pages';
import { z } from 'zod';
import { type Api, byId, json, jsonBody, refused } from '../api/route.ts';
import { notFound } from '../refusal.ts';
import { storedPageHost } from '../runs/stored-page-host.ts';

const page = z.looseObject({});
const pagesToInspect = z.object({ pageId: z.string(), after: page, before: page });

const text = z.string().max(10_000);
const findings = z.array(z.object({ nodeId: text.optional(), problem: text, detail: text.optional() })).max(200);
const report = z.object({ callId: z.string(), after: findings, before: findings });

/** The browser's part of the agent's check. */
export function addCheckRoutes(api: Api): void {
  const path = '/api/runs/{id}/check';

  api.openapi(
    {
      method: 'get',
      path,
      summary: "Read a run's page with and without the run's edits",
      request: { params: byId },
      responses: { 200: json(pagesToInspect, 'Both pages'), ...refused },
    },
    async (context) => {
      const { workspace } = context.var;
      const run = await workspace.runs.get(context.req.valid('param').id);
      const pageId = run.pageId ?? notFound('page', '');
      const turn = { pageId, turn: run.id, revision: run.afterRevision };
      return context.json({ pageId, ...(await withAndWithoutTurn(storedPageHost(workspace, pageId), turn)) }, 200);
    },
  );

  api.openapi(
    {
      method: 'post',
      path,
      summary: 'Report what a browser found in both, to the `check_page` call that waits for it',
      request: { params: byId, body: jsonBody(report) },
      responses: { 204: { description: 'Passed on' }, ...refused },
    },
    async (context) => {
      const { runs } = context.var.workspace;
      const { callId, ...inspection } = context.req.valid('json');
      runs.passInspection(await runs.get(context.req.valid('param').id), callId, inspection);
      return context.body(null, 204);
    },
  );
}
