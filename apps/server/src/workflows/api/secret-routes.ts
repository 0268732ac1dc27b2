import { messageOf } from '@mortise/agent';
import { z } from 'zod';
import { type Api, json, jsonBody, refused } from '../../api/route.ts';
import { notFound, Refusal } from '../../refusal.ts';
import type { SecretVault } from '../secrets/vault.ts';
import { secretList, secretRequest } from './schemas.ts';

/** No route gives a value back. */
export function addSecretRoutes(api: Api, vault: SecretVault): void {
  const params = z.object({ name: z.string() });

  api.openapi(
    {
      method: 'get',
      path: '/api/secrets',
      summary: 'List the secrets by name',
      responses: { 200: json(secretList, 'The names'), ...refused },
    },
    async (context) => context.json({ names: await vault.names() }, 200),
  );

  api.openapi(
    {
      method: 'put',
      path: '/api/secrets/{name}',
      summary: 'Store a secret, bound to hosts',
      request: { params, body: jsonBody(secretRequest) },
      responses: { 204: { description: 'Stored' }, ...refused },
    },
    async (context) => {
      const { value, hosts } = context.req.valid('json');
      await vault.store(context.req.valid('param').name, value, hosts).catch((error) => {
        throw error.syscall ? error : new Refusal('invalid_request', messageOf(error));
      });
      return context.body(null, 204);
    },
  );

  api.openapi(
    {
      method: 'delete',
      path: '/api/secrets/{name}',
      summary: 'Delete a secret',
      request: { params },
      responses: { 204: { description: 'Deleted' }, ...refused },
    },
    async (context) => {
      const { name } = context.req.valid('param');
      if (!(await vault.names()).includes(name)) notFound('secret', name);
      await vault.remove(name);
      return context.body(null, 204);
    },
  );
}
