import { z } from 'zod';
import { version } from '../../version.ts';
import { type Api, json, refused } from '../route.ts';

export function addOpenApiRoute(api: Api): void {
  api.openAPIRegistry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  let document: object | undefined;
  api.openapi(
    {
      method: 'get',
      path: '/api/openapi.json',
      summary: 'This document',
      responses: { 200: json(z.looseObject({}), 'An OpenAPI 3.1 document'), ...refused },
    },
    (context) => {
      const about = { openapi: '3.1.0', info: { title: 'Mortise', version }, security: [{ token: [] }] };
      document ??= api.getOpenAPI31Document(about);
      return context.json({ ...document }, 200);
    },
  );
}
