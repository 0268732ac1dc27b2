import { OpenAPIHono } from '@hono/zod-openapi';
import type { CurrentModel } from '../model/current-model.ts';
import { Refusal } from '../refusal.ts';
import type { Runner } from '../runs/runner.ts';
import type { Workspace } from '../store/store.ts';
import { addTableRoutes } from '../tables/routes.ts';
import { version } from '../version.ts';
import { answerError, refuseInvalid } from './errors.ts';
import { limitBody, ownOriginOnly, requireToken } from './guards.ts';
import type { Api } from './route.ts';
import { addEventRoute } from './routes/events.ts';
import { addModelRoutes } from './routes/model.ts';
import { addPageRoutes } from './routes/pages.ts';
import { addRunRoutes } from './routes/runs.ts';
import { addSignInRoute } from './routes/sign-in.ts';
import { addStaticFiles, securityHeaders } from './static-files.ts';

export interface AppParts {
  workspace: Workspace;
  model: CurrentModel;
  runner: Runner;
  token: string;
  signInCode: string;
  /** The folder that holds the built studio and frame. */
  built: string;
  /** Ends the event streams. */
  closing: AbortSignal;
}

export function createApp({ workspace, model, runner, token, signInCode, built, closing }: AppParts): Api {
  const api: Api = new OpenAPIHono({ defaultHook: refuseInvalid });
  api.onError(answerError);
  api.notFound((context) =>
    answerError(new Refusal('not_found', 'There is nothing here. /api/openapi.json lists the routes.'), context),
  );
  api.use(ownOriginOnly, securityHeaders);
  addSignInRoute(api, signInCode, token);

  // Every route from here on needs the token.
  api.use('/api/*', requireToken(token, workspace), limitBody);
  addModelRoutes(api, model);
  addPageRoutes(api);
  addRunRoutes(api, runner);
  addEventRoute(api, closing);
  api.openAPIRegistry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  addTableRoutes(api);
  api.doc31('/api/openapi.json', { openapi: '3.1.0', info: { title: 'Mortise', version }, security: [{ token: [] }] });

  addStaticFiles(api, built);
  return api;
}
