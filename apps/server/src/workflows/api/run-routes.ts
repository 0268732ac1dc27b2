import { messageOf } from '@mortise/agent';
import { testWorkflow } from '@mortise/workflows';
import { type Api, byId, json, jsonBody, refused } from '../../api/route.ts';
import { listQuery } from '../../api/schemas.ts';
import { Refusal } from '../../refusal.ts';
import { startByHand } from '../runs/triggers.ts';
import { storedWorkflowHost } from '../stored-host.ts';
import {
  approvalList,
  decision,
  runDetail,
  runList,
  runQuery,
  runSummary,
  startRequest,
  testRequest,
} from './schemas.ts';
import { workflowIn } from './workflow-routes.ts';

export function addWorkflowRunRoutes(api: Api): void {
  api.openapi(
    {
      method: 'post',
      path: '/api/workflows/{id}/tests',
      summary: 'Run the draft to its end, by default with no outside effect',
      request: { params: byId, body: jsonBody(testRequest) },
      responses: { 201: json(runDetail, 'The run, which may have failed'), ...refused },
    },
    async (context) => {
      const [{ workspace }, id] = [context.var, await workflowIn(context)];
      const host = storedWorkflowHost(workspace, context.var.outfit.machine);
      const log = await testWorkflow(host, id, { ...context.req.valid('json'), signal: context.req.raw.signal }).catch(
        (error) => {
          throw new Refusal('edit_refused', messageOf(error));
        },
      );
      await host.runs.save(log);
      return context.json(await workspace.runHistory.detail(log.id), 201);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/workflows/{id}/runs',
      summary: 'Start a run of the active version',
      request: { params: byId, body: json(startRequest, '') },
      responses: { 202: json(runSummary, 'The run is on disk'), ...refused },
    },
    async (context) => {
      const { workspace } = context.var;
      const runId = await startByHand(workspace, context.req.valid('param').id, context.req.valid('json'));
      return context.json(await workspace.runHistory.summary(runId), 202);
    },
  );

  api.openapi(
    {
      method: 'get',
      path: '/api/workflows/{id}/runs',
      summary: "List a workflow's runs and tests",
      request: { params: byId, query: listQuery },
      responses: { 200: json(runList, 'The runs'), ...refused },
    },
    async (context) => {
      const { limit, cursor } = context.req.valid('query');
      return context.json(await context.var.workspace.runHistory.list(await workflowIn(context), limit, cursor), 200);
    },
  );

  api.openapi(
    {
      method: 'get',
      path: '/api/workflow-runs/{id}',
      summary: "Read a run, with each node's input and output",
      request: { params: byId, query: runQuery },
      responses: { 200: json(runDetail, 'The run'), ...refused },
    },
    async (context) =>
      context.json(
        await context.var.workspace.runHistory.detail(context.req.valid('param').id, context.req.valid('query').node),
        200,
      ),
  );

  const actions = {
    cancel: 'Stop a run that runs or waits. What it has done stays',
    retry: 'Go on from the node that failed',
  };
  for (const action of ['cancel', 'retry'] as const) {
    api.openapi(
      {
        method: 'post',
        path: `/api/workflow-runs/{id}/${action}`,
        summary: actions[action],
        request: { params: byId },
        responses: { 200: json(runSummary, 'The run'), ...refused },
      },
      async (context) => {
        const [{ workflowRuns, runHistory }, { id }] = [context.var.workspace, context.req.valid('param')];
        await workflowRuns[action](id);
        return context.json(await runHistory.summary(id), 200);
      },
    );
  }

  api.openapi(
    {
      method: 'get',
      path: '/api/approvals',
      summary: 'List the approvals that workflow runs wait for',
      request: { query: listQuery },
      responses: { 200: json(approvalList, 'The approvals'), ...refused },
    },
    async (context) => {
      const { limit, cursor } = context.req.valid('query');
      return context.json(await context.var.workspace.approvals.list(limit, cursor), 200);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/approvals/{id}',
      summary: 'Approve or reject',
      request: { params: byId, body: jsonBody(decision) },
      responses: { 204: { description: 'The answer is on disk, and the run goes on' }, ...refused },
    },
    async (context) => {
      const { workspace, caller } = context.var;
      const answer = { ...context.req.valid('json'), by: caller.person?.name };
      await workspace.approvals.answer(context.req.valid('param').id, answer);
      return context.body(null, 204);
    },
  );
}
