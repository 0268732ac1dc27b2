import { listChanges } from '@mortise/agent/documents';
import { editWorkflow, validateWorkflow } from '@mortise/workflows';
import type { Context } from 'hono';
import { type Api, byId, json, jsonBody, type RequestEnvironment, refused } from '../../api/route.ts';
import { editRequest, listQuery, undoRequest, undoResponse } from '../../api/schemas.ts';
import { undoTurnOf } from '../../runs/undo-turn.ts';
import { activate, storedWorkflowHost } from '../stored-host.ts';
import {
  activationRequest,
  newWorkflowRequest,
  problemList,
  renameWorkflowRequest,
  resourceList,
  workflowDetail,
  workflowEditResponse,
  workflowList,
} from './schemas.ts';

const ONE = '/api/workflows/{id}';

/** The id of the workflow in the path, where its name will do as well. */
export async function workflowIn(context: Context<RequestEnvironment>): Promise<string> {
  return (await context.var.workspace.workflows.summary(context.req.param('id') ?? '')).id;
}

export function addWorkflowRoutes(api: Api): void {
  const request = { params: byId };
  const responses = { 200: json(workflowDetail, 'The workflow'), ...refused };

  api.openapi(
    {
      method: 'get',
      path: '/api/workflows',
      summary: 'List the workflows',
      request: { query: listQuery },
      responses: { 200: json(workflowList, 'The workflows'), ...refused },
    },
    async (context) => {
      const { limit, cursor } = context.req.valid('query');
      return context.json(await context.var.workspace.workflows.list(limit, cursor), 200);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/workflows',
      summary: 'Create an empty workflow',
      request: { body: json(newWorkflowRequest, '') },
      responses: { 201: json(workflowDetail, 'The new workflow'), ...refused },
    },
    async (context) => {
      const { workflows } = context.var.workspace;
      return context.json(await workflows.get(await workflows.create(context.req.valid('json').name ?? '')), 201);
    },
  );

  api.openapi(
    { method: 'get', path: ONE, summary: 'Read a workflow, by id or by name', request, responses },
    async (context) => {
      const workflow = await context.var.workspace.workflows.get(context.req.valid('param').id);
      // Whoever has a webhook's address can start runs.
      return context.json(context.var.role === 'viewer' ? { ...workflow, hookPath: '' } : workflow, 200);
    },
  );

  api.openapi(
    {
      method: 'patch',
      path: ONE,
      summary: 'Rename a workflow',
      request: { ...request, body: jsonBody(renameWorkflowRequest) },
      responses,
    },
    async (context) => {
      const [{ workflows }, id] = [context.var.workspace, await workflowIn(context)];
      await workflows.rename(id, context.req.valid('json').name);
      return context.json(await workflows.get(id), 200);
    },
  );

  api.openapi(
    {
      method: 'delete',
      path: ONE,
      summary: 'Delete a workflow that is not in use, with its runs and conversations',
      request,
      responses: { 204: { description: 'Deleted' }, ...refused },
    },
    async (context) => {
      await context.var.workspace.workflows.delete(await workflowIn(context));
      return context.body(null, 204);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: `${ONE}/edits`,
      summary: "Apply a person's edits to the draft, all or none. `ops` is as for diff_update_workflow",
      request: { ...request, body: jsonBody(editRequest) },
      responses: { 200: json(workflowEditResponse, 'What changed, and what is wrong now'), ...refused },
    },
    async (context) => {
      const [host, id] = [
        storedWorkflowHost(context.var.workspace, context.var.outfit.machine),
        await workflowIn(context),
      ];
      const { ops, turn } = context.req.valid('json');
      const commit = await editWorkflow(host, id, ops, { author: { kind: 'person' }, turn });
      const { document, revision } = await host.read(id);
      const changes = listChanges(id, commit?.edits ?? []);
      return context.json(
        { revision: commit?.revision ?? revision, changes, problems: await validateWorkflow(document, host) },
        200,
      );
    },
  );

  api.openapi(
    {
      method: 'post',
      path: `${ONE}/undo`,
      summary: 'Revert what one turn did to workflows and tables',
      request: { ...request, body: jsonBody(undoRequest) },
      responses: { 200: json(undoResponse, 'What was reverted, and what was not'), ...refused },
    },
    async (context) => {
      const document = { workflowId: await workflowIn(context) };
      return context.json(await undoTurnOf(context.var.workspace, document, context.req.valid('json').turn), 200);
    },
  );

  api.openapi(
    {
      method: 'get',
      path: `${ONE}/problems`,
      summary: 'List what keeps the draft from being activated',
      request,
      responses: { 200: json(problemList, 'The problems'), ...refused },
    },
    async (context) => {
      const host = storedWorkflowHost(context.var.workspace, context.var.outfit.machine);
      const { document, revision } = await host.read(context.req.valid('param').id);
      return context.json({ revision, problems: await validateWorkflow(document, host) }, 200);
    },
  );

  api.openapi(
    {
      method: 'put',
      path: `${ONE}/activation`,
      summary: 'Make the draft, with its sub-workflows, the version that triggers run',
      request: { ...request, body: jsonBody(activationRequest) },
      responses,
    },
    async (context) => {
      const [{ workspace }, id] = [context.var, await workflowIn(context)];
      await activate(workspace, context.var.outfit.machine, id, context.req.valid('json').revision);
      return context.json(await workspace.workflows.get(id), 200);
    },
  );

  api.openapi(
    {
      method: 'delete',
      path: `${ONE}/activation`,
      summary: 'Turn its triggers off. Runs under way go on',
      request,
      responses,
    },
    async (context) => {
      const [{ releases, workflows }, id] = [context.var.workspace, await workflowIn(context)];
      await releases.setActive(id);
      return context.json(await workflows.get(id), 200);
    },
  );

  api.openapi(
    {
      method: 'get',
      path: '/api/workflow-resources',
      summary: 'List what the settings of nodes can name',
      responses: { 200: json(resourceList, 'The names'), ...refused },
    },
    async (context) =>
      context.json(await storedWorkflowHost(context.var.workspace, context.var.outfit.machine).resources(), 200),
  );
}
