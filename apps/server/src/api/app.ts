import { OpenAPIHono } from '@hono/zod-openapi';
import type { Accounts } from '../accounts/accounts.ts';
import { requireAccess } from '../accounts/guard.ts';
import type { Outfits } from '../accounts/outfits.ts';
import { addSessionRoutes } from '../accounts/routes/session-routes.ts';
import { addWorkspaceRoutes } from '../accounts/routes/workspace-routes.ts';
import { addAgUiRoute } from '../ag-ui/route.ts';
import { addCheckRoutes } from '../check/routes.ts';
import type { Peers } from '../cluster/peers.ts';
import { addExportRoute } from '../export/route.ts';
import { OpenPages } from '../mcp/open-pages.ts';
import type { CurrentModel } from '../model/current-model.ts';
import type { Transcribe } from '../model/transcription.ts';
import { addHealthRoutes } from '../operations/health.ts';
import { observeRequests } from '../operations/observe-requests.ts';
import { limitRate } from '../operations/rate-limit.ts';
import type { Limits } from '../operations/settings.ts';
import { addPageFileRoutes } from '../page-import/routes.ts';
import { addPublishingRoutes } from '../publishing/routes.ts';
import { addVisitorRoutes } from '../publishing/visitor-routes.ts';
import { Refusal } from '../refusal.ts';
import type { Runner } from '../runs/runner.ts';
import type { Store } from '../store/store.ts';
import { addTableRoutes } from '../tables/routes.ts';
import { addUsageRoutes } from '../usage/routes.ts';
import { addWorkflowEventRoute } from '../workflows/api/event-route.ts';
import { addWorkflowRunRoutes } from '../workflows/api/run-routes.ts';
import { addSecretRoutes } from '../workflows/api/secret-routes.ts';
import { addWebhookRoute } from '../workflows/api/webhook-route.ts';
import { addWorkflowRoutes } from '../workflows/api/workflow-routes.ts';
import { addPageCallRoute } from '../workflows/page-calls.ts';
import { HOOKS } from '../workflows/store/drafts.ts';
import { answerError, refuseInvalid } from './errors.ts';
import { knownOriginsOnly, limitBody, type Reach } from './guards.ts';
import type { Api } from './route.ts';
import { addAppRoutes } from './routes/apps.ts';
import { addConversationRoutes } from './routes/conversations.ts';
import { addEventRoute } from './routes/events.ts';
import { addHistoryRoutes } from './routes/history.ts';
import { addMcpRoute } from './routes/mcp.ts';
import { addMcpSignInRoutes } from './routes/mcp-sign-in.ts';
import { addModelRoutes } from './routes/model.ts';
import { addOpenApiRoute } from './routes/openapi.ts';
import { addPageRoutes } from './routes/pages.ts';
import { addRunRoutes } from './routes/runs.ts';
import { addSettingsRoutes } from './routes/settings.ts';
import { addSignInRoute } from './routes/sign-in.ts';
import { addTranscriptionRoute } from './routes/transcriptions.ts';
import { addStaticFiles, securityHeaders } from './static-files.ts';

export interface AppParts {
  store: Store;
  peers?: Peers;
  /** Throws if a change to the data folder would not reach every server. */
  checkOneFolder?(): void;
  limits: Limits;
  accounts: Accounts;
  outfits: Outfits;
  reach: Reach;
  model: CurrentModel;
  runner: Runner;
  transcribe?: Transcribe;
  /** The other origins on which a chat may be. */
  embedders?: string[];
  /** The folder that holds the built studio and frame. */
  built: string;
  /** Fires when a shutdown begins. */
  stopping: AbortSignal;
  /** Ends the event streams. */
  closing: AbortSignal;
}

export function createApp(parts: AppParts): Api {
  const { store, accounts, outfits, reach, model, runner, transcribe, embedders = [], built, closing } = parts;
  const api: Api = new OpenAPIHono({ defaultHook: refuseInvalid });
  api.onError(answerError);
  api.notFound((context) =>
    answerError(new Refusal('not_found', 'There is nothing here. /api/openapi.json lists the routes.'), context),
  );
  const { requestsPerMinute, proxies = reach.publicUrl ? 1 : 0 } = parts.limits;
  addHealthRoutes(api, () => parts.store.ping(), parts.stopping);
  api.use(observeRequests);
  api.use(`${HOOKS}/*`, limitRate(requestsPerMinute, proxies));
  addWebhookRoute(api, store);

  // Every route from here on needs a member of the workspace, unless accounts/access.ts says otherwise.
  api.use(knownOriginsOnly(embedders, reach), securityHeaders(store), requireAccess(accounts, store, outfits));
  api.use('/api/*', limitRate(requestsPerMinute, proxies), limitBody);
  addSignInRoute(api, accounts);
  addSessionRoutes(api, accounts);
  addWorkspaceRoutes(api, accounts);
  addVisitorRoutes(api, store, built, proxies);
  addModelRoutes(api, model, transcribe !== undefined);
  addTranscriptionRoute(api, transcribe);
  addPageFileRoutes(api);
  addPageRoutes(api);
  addHistoryRoutes(api);
  addPublishingRoutes(api);
  addExportRoute(api, built);
  addCheckRoutes(api);
  addConversationRoutes(api);
  addRunRoutes(api, runner);
  addAgUiRoute(api, runner, closing);
  addUsageRoutes(api, parts.store.usage);
  addAppRoutes(api);
  addSettingsRoutes(api, parts.checkOneFolder);
  addMcpSignInRoutes(api);
  const openPages = new OpenPages(parts.peers);
  addEventRoute(api, openPages, closing);
  addWorkflowRoutes(api);
  addWorkflowRunRoutes(api);
  addWorkflowEventRoute(api, closing);
  addSecretRoutes(api);
  addMcpRoute(api, openPages, closing);
  addTableRoutes(api);
  addPageCallRoute(api);
  addOpenApiRoute(api);

  addStaticFiles(api, built, embedders);
  return api;
}
