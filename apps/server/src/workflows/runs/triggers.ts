import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../refusal.ts';
import type { Store, Workspace } from '../../store/store.ts';
import type { StartRequest } from '../api/schemas.ts';
import { digest, mainNodes, type Pinned, tickAfter } from '../store/releases.ts';
import type { NewRun, RunResponse } from '../store/run-store.ts';

export interface Started {
  runId: string;
  /** Absent if the workflow has no respond node, or waits, fails or takes long before it gets there. */
  response?: RunResponse;
  hasFailed?: boolean;
}

export interface WebhookCall {
  hook: string;
  node: string;
  method: string;
  /** The sender's, which makes a repeated call start nothing. */
  idempotencyKey?: string;
  readInput(): Promise<unknown>;
}

const RESPONSE_MS = 30_000;
/** In case a notice from another process is lost. */
const RECHECK_MS = 1000;

/** A person may start any trigger of the active version. */
export async function startByHand(
  { workflows, releases, workflowRuns }: Workspace,
  id: string,
  request: StartRequest,
): Promise<string> {
  const release = await releases.active({ id: (await workflows.summary(id)).id });
  if (!release) throw new Refusal('not_active', 'This workflow is not active. Activate it, or test the draft.');
  return workflowRuns.start(release, { ...request, source: 'manual' });
}

/**
 * Starts the active workflow of this name, if it has a trigger for this page. Whether the caller may speak for the
 * page is for the caller to check. It refuses if the run fails before it has answered, or answers with an error.
 */
export async function startFromPage(
  workspace: Workspace,
  { workflow, pageId, input }: { workflow: string; pageId: string; input?: unknown },
): Promise<{ runId: string; body?: unknown }> {
  const found = await workspace.workflows.find(workflow);
  const release = found && (await workspace.releases.active({ id: found.id }));
  if (!release)
    throw new Refusal(
      'not_active',
      `The workflow "${workflow}" is not active, so nothing was sent. Its owner must activate it.`,
    );
  const [trigger] = Object.entries(release.pages).find(([, id]) => id === pageId) ?? [];
  if (!trigger)
    throw new Refusal(
      'forbidden',
      `The workflow "${workflow}" has no trigger for this page. Its owner must add one, and activate it again.`,
    );
  const { runId, response, hasFailed } = await startAndListen(workspace, release, { source: 'page', trigger, input });
  if (hasFailed)
    throw new Refusal('upstream_failed', `The workflow "${workflow}" failed. Its owner can see why in run ${runId}.`);
  if (response && response.status >= 400) {
    throw new Refusal(
      'edit_refused',
      typeof response.body === 'string' ? response.body : JSON.stringify(response.body),
    );
  }
  return { runId, body: response?.body };
}

export async function startFromWebhook(workspace: Workspace, call: WebhookCall): Promise<Started> {
  const { hook, node: trigger, method, idempotencyKey } = call;
  const release = await workspace.releases.active({ hook });
  const node = release && mainNodes(release).find(({ id, type }) => id === trigger && type === 'webhook');
  if (!release || !node) throw new Refusal('not_found', 'No active workflow has this address.');
  const wanted = node.settings?.method ?? 'POST';
  if (method !== wanted) throw new Refusal('invalid_request', `This webhook takes ${wanted}, not ${method}.`);
  const runId = idempotencyKey && digest(hook, trigger, idempotencyKey);
  return startAndListen(workspace, release, {
    source: 'webhook',
    trigger,
    input: await call.readInput(),
    runId: runId || undefined,
  });
}

/** A tick names its run, so it starts one however many processes see it. Of ticks that were missed, the first runs. */
export async function startDueTicks(store: Store, now: number): Promise<void> {
  for (const tick of await store.backlog.dueTicks(now)) {
    const { releases, workflowRuns } = store.workspace(tick.workspace_id);
    const release = await releases.active({ id: tick.workflow_id });
    const node = release && mainNodes(release).find(({ id, type }) => id === tick.node && type === 'schedule');
    const runId = digest(tick.workflow_id, tick.node, tick.next_at);
    if (release && node)
      await workflowRuns.start(release, { source: 'schedule', trigger: node.id, runId, now: tick.next_at });
    await store.backlog.advance(tick, node && tickAfter(node, now));
  }
}

async function startAndListen(
  { workflows, workflowRuns, runHistory }: Workspace,
  release: Pinned,
  run: NewRun,
): Promise<Started> {
  const runId = await workflowRuns.start(release, run);
  if (!mainNodes(release).some(({ type }) => type === 'respond')) return { runId };

  let news = new AbortController();
  const unsubscribe = workflows.subscribe(runId, () => news.abort());
  try {
    for (const deadline = Date.now() + RESPONSE_MS; Date.now() < deadline; news = new AbortController()) {
      // In this order, or a run that answers and ends between the two would seem to have had no answer.
      const { status } = await runHistory.summary(runId);
      const response = (await workflowRuns.state(runId))?.response;
      if (response) return { runId, response: JSON.parse(response) };
      if (status !== 'running') return { runId, hasFailed: status === 'failed' };
      await sleep(RECHECK_MS, undefined, { signal: news.signal, ref: false }).catch(() => {});
    }
    return { runId };
  } finally {
    unsubscribe();
  }
}
