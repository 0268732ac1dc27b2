import path from 'node:path';
import type { CurrentModel } from '../../model/current-model.ts';
import { type Api, json, jsonBody, refused } from '../route.ts';
import { connectionTest, endpoint, type ModelStatus, modelSetting, modelStatus } from '../schemas.ts';

export function addModelRoutes(api: Api, model: CurrentModel, transcribes: boolean): void {
  const status = (): ModelStatus => ({ ...model.status(), transcribes: transcribes || undefined });
  const responses = { 200: json(modelStatus, 'The model, without its key'), ...refused };

  api.openapi({ method: 'get', path: '/api/model', summary: 'See the model', responses }, async (context) => {
    await model.refresh();
    if (context.var.caller.isOperator) return context.json(status(), 200);
    // Where it is, and why it failed, may name the operator's hosts and files.
    const { baseUrl: _url, error: _error, model: name, ...rest } = status();
    return context.json({ ...rest, model: rest.kind === 'local' ? name && path.basename(name) : name }, 200);
  });

  api.openapi(
    {
      method: 'put',
      path: '/api/model',
      summary: 'Choose the model',
      request: { body: jsonBody(modelSetting) },
      responses,
    },
    async (context) => {
      await model.choose(context.req.valid('json'));
      return context.json(status(), 200);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/model/test',
      summary: 'Try an endpoint with one small request',
      request: { body: jsonBody(endpoint) },
      responses: { 200: json(connectionTest, 'Whether it works, and if not, why'), ...refused },
    },
    async (context) => context.json(await model.test(context.req.valid('json')), 200),
  );
}
