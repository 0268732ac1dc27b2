import { type Api, byId, json, jsonBody, refused } from '../route.ts';
import {
  conversationList,
  conversationQuery,
  conversationSummary,
  newConversationRequest,
  renameConversationRequest,
} from '../schemas.ts';

export function addConversationRoutes(api: Api): void {
  const responses = { 200: json(conversationSummary, 'The conversation'), ...refused };

  api.openapi(
    {
      method: 'get',
      path: '/api/conversations',
      summary: 'List or search the conversations of a page, of a workflow, or of neither',
      request: { query: conversationQuery },
      responses: { 200: json(conversationList, 'The conversations'), ...refused },
    },
    async (context) => context.json(await context.var.workspace.conversations.list(context.req.valid('query')), 200),
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/conversations',
      summary: 'Start a conversation, about a page or a workflow, or with a plain assistant',
      request: { body: json(newConversationRequest, '') },
      responses: { 201: json(conversationSummary, 'The new conversation'), ...refused },
    },
    async (context) => {
      const { conversations, workflows } = context.var.workspace;
      const { pageId = null, workflowId } = context.req.valid('json');
      const id = await conversations.create(pageId, workflowId ? (await workflows.summary(workflowId)).id : undefined);
      return context.json(await conversations.describe(id), 201);
    },
  );

  api.openapi(
    { method: 'get', path: '/api/conversations/{id}', summary: 'See one', request: { params: byId }, responses },
    async (context) =>
      context.json(await context.var.workspace.conversations.describe(context.req.valid('param').id), 200),
  );

  api.openapi(
    {
      method: 'patch',
      path: '/api/conversations/{id}',
      summary: 'Rename a conversation',
      request: { params: byId, body: jsonBody(renameConversationRequest) },
      responses,
    },
    async (context) => {
      const { title } = context.req.valid('json');
      return context.json(await context.var.workspace.conversations.rename(context.req.valid('param').id, title), 200);
    },
  );

  api.openapi(
    {
      method: 'delete',
      path: '/api/conversations/{id}',
      summary: 'Delete a conversation and stop its run. Its edits to a page stay',
      request: { params: byId },
      responses: { 204: { description: 'Deleted' }, ...refused },
    },
    async (context) => {
      await context.var.workspace.conversations.delete(context.req.valid('param').id);
      return context.body(null, 204);
    },
  );
}
