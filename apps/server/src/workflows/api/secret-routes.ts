import { messageOf } from '@mortise/agent';
import { z } from 'zod';
import { type Api, json, jsonBody, refused } from '../../api/route.ts';
import { notFound, Refusal } from '../../refusal.ts';
import type { SecretVault } from '../secrets/vault.ts';
import { type SecretList, secretList, secretRequest } from './schemas.ts';

/** No route gives a value back. */
export function addSecretRoutes(api: Api): void {
  const params = z.object({ name: z.string() });
  /** One that cannot be decrypted goes nowhere, and is still listed so that it can be replaced. */
  const describe = async (vault: SecretVault, name: string): Promise<SecretList['secrets'][number]> => {
    const secret = await vault.reveal(name).catch(() => undefined);
    return { name, hosts: [...(secret?.origins ?? [])] };
  };

  api.openapi(
    {
      method: 'get',
      path: '/api/secrets',
      summary: 'List the secrets by name, with their hosts',
      responses: { 200: json(secretList, 'No values'), ...refused },
    },
    async (context) => {
      const { vault } = context.var.outfit.machine;
      const secrets = await Promise.all((await vault.names()).map((name) => describe(vault, name)));
      return context.json({ secrets }, 200);
    },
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
      await context.var.outfit.machine.vault.store(context.req.valid('param').name, value, hosts).catch((error) => {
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
      if (!(await context.var.outfit.machine.vault.names()).includes(name)) notFound('secret', name);
      await context.var.outfit.machine.vault.remove(name);
      return context.body(null, 204);
    },
  );
}
