import type { Context } from 'hono';
import { z } from 'zod';
import { requireOperator } from '../../accounts/guard.ts';
import type { Outfit } from '../../accounts/outfits.ts';
import { addServer, changeServer, listServers, removeServer } from '../../settings/server-settings.ts';
import { type Api, json, jsonBody, type RequestEnvironment, refused } from '../route.ts';
import { newServer, serverFields, serverList, skillChange, skillList, skillText } from '../settings-schemas.ts';

const params = z.object({ name: z.string() });
const responses = { 204: { description: 'Done' }, ...refused };

export function changeableOutfit({ var: { outfit, caller } }: Context<RequestEnvironment>): Outfit {
  if (outfit.isOperators) requireOperator(caller);
  return outfit;
}

export function addSettingsRoutes(api: Api, checkOneFolder?: () => void): void {
  let queue: Promise<unknown> = Promise.resolve();
  /** One at a time, since each reads a file and writes it back. */
  async function change(
    context: Context<RequestEnvironment>,
    work: (outfit: Outfit) => Promise<void>,
  ): Promise<Response> {
    const outfit = changeableOutfit(context);
    if (outfit.isOperators) checkOneFolder?.();
    const done = queue.then(() => work(outfit));
    queue = done.catch(() => {});
    await done;
    return context.body(null, 204);
  }

  api.openapi(
    {
      method: 'get',
      path: '/api/mcp-servers',
      summary: 'List the MCP servers',
      responses: { 200: json(serverList, 'The servers, without secrets'), ...refused },
    },
    async (context) => {
      const { outfit, caller } = context.var;
      const list = await listServers(outfit.equipment);
      if (caller.isOperator || !outfit.isOperators) return context.json(list, 200);
      // Commands, paths and what a process printed are for the operator.
      const servers = list.servers.map(({ name, transport, status, tools }) => ({ name, transport, status, tools }));
      return context.json({ file: '', servers, problems: [] }, 200);
    },
  );
  api.openapi(
    {
      method: 'post',
      path: '/api/mcp-servers',
      summary: 'Add an MCP server',
      request: { body: jsonBody(newServer) },
      responses,
    },
    (context) => {
      const { name, ...fields } = context.req.valid('json');
      return change(context, ({ equipment }) => addServer(equipment, name, fields));
    },
  );
  api.openapi(
    { method: 'post', path: '/api/mcp-servers/reconnect', summary: 'Try the servers that are down again', responses },
    (context) => change(context, ({ equipment }) => equipment.refreshServers(true)),
  );
  api.openapi(
    {
      method: 'patch',
      path: '/api/mcp-servers/{name}',
      summary: 'Change or disable an MCP server',
      request: { params, body: jsonBody(serverFields) },
      responses,
    },
    (context) =>
      change(context, ({ equipment }) =>
        changeServer(equipment, context.req.valid('param').name, context.req.valid('json')),
      ),
  );
  api.openapi(
    {
      method: 'delete',
      path: '/api/mcp-servers/{name}',
      summary: 'Remove an MCP server',
      request: { params },
      responses,
    },
    (context) => change(context, ({ equipment }) => removeServer(equipment, context.req.valid('param').name)),
  );

  api.openapi(
    {
      method: 'get',
      path: '/api/skills',
      summary: 'List the skills',
      responses: { 200: json(skillList, 'The skills'), ...refused },
    },
    async (context) => {
      const { outfit, caller } = context.var;
      const list = await outfit.skills.list();
      if (caller.isOperator || !outfit.isOperators) return context.json(list, 200);
      const skills = list.skills.map((skill) => ({ ...skill, path: `${skill.name}/SKILL.md`, editable: false }));
      return context.json({ folder: '', skills, problems: [] }, 200);
    },
  );
  api.openapi(
    { method: 'post', path: '/api/skills', summary: 'Add a skill', request: { body: jsonBody(skillText) }, responses },
    (context) => change(context, ({ skills }) => skills.add(context.req.valid('json').text)),
  );
  api.openapi(
    {
      method: 'get',
      path: '/api/skills/{name}',
      summary: 'Read a skill',
      request: { params },
      responses: { 200: json(skillText, 'Its text'), ...refused },
    },
    async (context) =>
      context.json({ text: await context.var.outfit.skills.read(context.req.valid('param').name) }, 200),
  );
  api.openapi(
    {
      method: 'patch',
      path: '/api/skills/{name}',
      summary: 'Change or disable a skill',
      request: { params, body: jsonBody(skillChange) },
      responses,
    },
    (context) =>
      change(context, ({ skills }) => skills.change(context.req.valid('param').name, context.req.valid('json'))),
  );
  api.openapi(
    {
      method: 'delete',
      path: '/api/skills/{name}',
      summary: 'Move a skill to removed-skills/',
      request: { params },
      responses,
    },
    (context) => change(context, ({ skills }) => skills.remove(context.req.valid('param').name)),
  );
}
