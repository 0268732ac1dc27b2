import { catalog } from '@mortise/materials/catalog';
import { grantsOf } from '@mortise/pages';
import { z } from 'zod';
import { type Api, byId, json, jsonBody, refused } from '../api/route.ts';
import { dataRequest } from './data-request.ts';

const answered = { 200: json(z.looseObject({}), "The verb's answer"), ...refused };

export function addTableRoutes(api: Api): void {
  api.openapi(
    {
      method: 'post',
      path: '/api/pages/{id}/data',
      summary: "Answer a running page's request, as far as the stored page declares it",
      request: { params: byId, body: jsonBody(dataRequest) },
      responses: answered,
    },
    async (context) => {
      const { pages, tables } = context.var.workspace;
      const { page, name } = await pages.get(context.req.valid('param').id);
      const grants = grantsOf(page, catalog, await tables.schemas());
      return context.json(
        { ...(await tables.answer(context.req.valid('json'), grants, { kind: 'person', name })) },
        200,
      );
    },
  );
}
