import { catalog } from '@mortise/materials/catalog';
import { type WorkflowCall, workflowsOf } from '@mortise/pages';
import { z } from 'zod';
import { type Api, byId, json, jsonBody, refused } from '../api/route.ts';
import { Refusal } from '../refusal.ts';
import type { Workspace } from '../store/store.ts';
import { startFromPage } from './runs/triggers.ts';

export const workflowCall = z.object({ workflow: z.string().max(200), input: z.unknown().optional() });

/** `granted` is what the stored or the published page names, which running code cannot add to. */
export async function answerPageCall(
  workspace: Workspace,
  { pageId, granted }: { pageId: string; granted: readonly string[] },
  { workflow, input }: WorkflowCall,
): Promise<{ response?: unknown }> {
  if (!granted.includes(workflow)) {
    throw new Refusal('forbidden', `This page may not start "${workflow}". Its name must be written out in the page.`);
  }
  return { response: (await startFromPage(workspace, { workflow, pageId, input })).body };
}

export function addPageCallRoute(api: Api): void {
  api.openapi(
    {
      method: 'post',
      path: '/api/pages/{id}/workflow',
      summary: 'Start a workflow for a running page, if the stored page names it',
      request: { params: byId, body: jsonBody(workflowCall) },
      responses: { 200: json(z.looseObject({}), 'Its `response`, if any'), ...refused },
    },
    async (context) => {
      const { workspace } = context.var;
      const { id, page } = await workspace.pages.get(context.req.valid('param').id);
      const caller = { pageId: id, granted: workflowsOf(page, catalog) };
      return context.json(await answerPageCall(workspace, caller, context.req.valid('json')), 200);
    },
  );
}
