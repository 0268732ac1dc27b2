import type { Runner } from '../../runs/runner.ts';
import { type Api, byId, json, jsonBody, refused } from '../route.ts';
import { answerRequest, continueRequest, runRequest, runResponse } from '../schemas.ts';

export function addRunRoutes(api: Api, runner: Runner): void {
  api.openapi(
    {
      method: 'post',
      path: '/api/conversations/{id}/runs',
      summary: 'Send a message, or send one in place of an earlier turn',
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
      path: '/api/runs/{id}/continue',
      summary: 'Start a turn that finishes an interrupted run, without repeating its writes',
      request: { params: byId, body: { ...jsonBody(continueRequest), required: false } },
      responses: { 202: json(runResponse, 'The new run has begun'), ...refused },
    },
    async (context) => {
      const request = continueRequest.parse(context.req.valid('json'));
      return context.json(
        { runId: await runner.continue(context.var.workspace, context.req.valid('param').id, request) },
        202,
      );
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/runs/{id}/answer',
      summary: 'Answer the approval or the question that a run waits on',
      request: { params: byId, body: jsonBody(answerRequest) },
      responses: { 204: { description: 'The run goes on' }, ...refused },
    },
    async (context) => {
      const { callId, answer } = context.req.valid('json');
      await runner.answer(context.var.workspace, context.req.valid('param').id, callId, answer);
      return context.body(null, 204);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/runs/{id}/cancel',
      summary: 'Stop a run that runs or waits, keeping what it has committed',
      request: { params: byId },
      responses: { 204: { description: 'The run is stopping, or had ended' }, ...refused },
    },
    async (context) => {
      const { runs } = context.var.workspace;
      await runs.cancel(await runs.get(context.req.valid('param').id));
      return context.body(null, 204);
    },
  );
}
