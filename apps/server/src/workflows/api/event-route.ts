import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { encodeEvent, eventStream, streamOf } from '../../api/event-stream.ts';
import { type Api, byId, refused } from '../../api/route.ts';
import type { Workspace } from '../../store/store.ts';
import type { Status, WorkflowEvent } from './schemas.ts';
import { workflowIn } from './workflow-routes.ts';

const COMMITS_PER_READ = 20;
/** A reader who is further behind than this misses the oldest, and so costs no more memory. */
const MOST_RUNS = 200;
const HEARTBEAT_MS = 20_000;

export function addWorkflowEventRoute(api: Api, closing: AbortSignal): void {
  const query = z.object({
    revision: z.coerce.number().int().min(0).default(0).describe('That of the draft which you have.'),
  });
  api.openapi(
    {
      method: 'get',
      path: '/api/workflows/{id}/events',
      summary: "Follow a workflow's commits and its runs",
      request: { params: byId, query },
      responses: {
        200: streamOf('`commit` events, one `synced`, then `commit`, `workflow` and `run`'),
        ...refused,
      },
    },
    async (context) => {
      const id = await workflowIn(context);
      const { revision } = context.req.valid('query');
      return eventStream(context, closing, async (send, signal) => {
        for await (const item of followWorkflow(context.var.workspace, id, revision, signal)) {
          await send(item ? encodeEvent(item) : '');
        }
      });
    },
  );
}

/** A notice only marks what to read from the store, so news that comes faster than it is sent merges. Nothing is a heartbeat. */
async function* followWorkflow(
  { workflows, runHistory }: Workspace,
  id: string,
  start: number,
  signal: AbortSignal,
): AsyncGenerator<WorkflowEvent | undefined> {
  let revision = start;
  let summaryDue: 'synced' | 'workflow' | undefined = 'synced';
  let runs = new Map<string, Record<string, Status>>();
  let news = new AbortController();
  const rouse = (): void => news.abort();
  const unsubscribe = workflows.subscribe(id, (notice) => {
    if (notice.kind === 'changed') summaryDue ??= 'workflow';
    if (notice.kind === 'run') runs.set(notice.runId, { ...runs.get(notice.runId), ...notice.nodes });
    if (runs.size > MOST_RUNS) runs.delete(runs.keys().next().value as string);
    rouse();
  });
  signal.addEventListener('abort', rouse);
  try {
    while (!signal.aborted) {
      news = new AbortController();
      const commits = await workflows.commitsAfter(id, revision, COMMITS_PER_READ);
      for (const data of commits) yield { event: 'commit', data };
      revision = commits.at(-1)?.revision ?? revision;
      if (commits.length === COMMITS_PER_READ) continue;

      const [event, changed] = [summaryDue, runs];
      [summaryDue, runs] = [undefined, new Map()];
      const summary = await workflows.find(id);
      if (!summary) return;
      if (event) yield { event, data: summary };
      for (const run of changed.size > 0 ? await runHistory.find([...changed.keys()]) : []) {
        yield { event: 'run', data: { ...run, nodes: changed.get(run.id) ?? {} } };
      }
      if (await sleep(HEARTBEAT_MS, true, { signal: news.signal }).catch(() => false)) yield undefined;
    }
  } finally {
    unsubscribe();
    signal.removeEventListener('abort', rouse);
  }
}
