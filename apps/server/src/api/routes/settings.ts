import type { Context } from 'hono';
import { z } from 'zod';
import type { Equipment } from '../../agent/equipment.ts';
import { addServer, changeServer, listServers, removeServer } from '../../settings/server-settings.ts';
import { addSkill, changeSkill, listSkills, readSkill, removeSkill } from '../../settings/skill-settings.ts';
import { type Api, json, jsonBody, refused } from '../route.ts';
import { newServer, serverFields, serverList, skillChange, skillList, skillText } from '../settings-schemas.ts';

const params = z.object({ name: z.string() });
const responses = { 204: { description: 'Done' }, ...refused };

export function addSettingsRoutes(api: Api, equipment: Equipment): void {
  let queue: Promise<unknown> = Promise.resolve();
  /** One at a time, since each reads a file and writes it back. */
  async function change(context: Context, work: () => Promise<void>): Promise<Response> {
    const done = queue.then(work);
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
    async (context) => context.json(await listServers(equipment), 200),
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
      return change(context, () => addServer(equipment, name, fields));
    },
  );
  api.openapi(
    { method: 'post', path: '/api/mcp-servers/reconnect', summary: 'Try the servers that are down again', responses },
    (context) => change(context, () => equipment.refreshServers(true)),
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
      change(context, () => changeServer(equipment, context.req.valid('param').name, context.req.valid('json'))),
  );
  api.openapi(
    {
      method: 'delete',
      path: '/api/mcp-servers/{name}',
      summary: 'Remove an MCP server',
      request: { params },
      responses,
    },
    (context) => change(context, () => removeServer(equipment, context.req.valid('param').name)),
  );

  api.openapi(
    {
      method: 'get',
      path: '/api/skills',
      summary: 'List the skills',
      responses: { 200: json(skillList, 'The skills'), ...refused },
    },
    async (context) => context.json(await listSkills(equipment), 200),
  );
  api.openapi(
    { method: 'post', path: '/api/skills', summary: 'Add a skill', request: { body: jsonBody(skillText) }, responses },
    (context) => change(context, () => addSkill(equipment, context.req.valid('json').text)),
  );
  api.openapi(
    {
      method: 'get',
      path: '/api/skills/{name}',
      summary: 'Read a skill',
      request: { params },
      responses: { 200: json(skillText, 'Its text'), ...refused },
    },
    async (context) => context.json({ text: await readSkill(equipment, context.req.valid('param').name) }, 200),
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
      change(context, () => changeSkill(equipment, context.req.valid('param').name, context.req.valid('json'))),
  );
  api.openapi(
    {
      method: 'delete',
      path: '/api/skills/{name}',
      summary: 'Move a skill to removed-skills/',
      request: { params },
      responses,
    },
    (context) => change(context, () => removeSkill(equipment, context.req.valid('param').name)),
  );
}
