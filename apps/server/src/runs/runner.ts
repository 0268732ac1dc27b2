import type { AgentEvent, RunEnd, Tool } from '@mortise/agent';
import type { OpenPage } from '../agent/run-turn.ts';
import { bareEnd, failedEnd, runTurn, withCommittedChanges } from '../agent/run-turn.ts';
import type { RunRequest } from '../api/schemas.ts';
import type { CurrentModel } from '../model/current-model.ts';
import type { OpenModel } from '../model/open-model.ts';
import { Refusal } from '../refusal.ts';
import type { Run, RunLog } from '../store/event-writer.ts';
import type { Store, Workspace } from '../store/store.ts';
import { nameFromRequest } from './page-name.ts';
import { storedPageHost } from './stored-page-host.ts';

const SHUTDOWN = Symbol('shutdown');

/** Carries out this process's runs. A run belongs to no connection: it goes on whether or not anyone watches. */
export class Runner {
  private readonly model: CurrentModel;
  private readonly tools: Tool[];
  private readonly active = new Map<AbortController, Promise<void>>();
  private closing = false;

  constructor(model: CurrentModel, tools: Tool[]) {
    this.model = model;
    this.tools = tools;
  }

  /** Resolves with the run's id as soon as the user's message is on disk. */
  async start(workspace: Workspace, conversationId: string, request: RunRequest): Promise<string> {
    const conversation = await workspace.conversations.get(conversationId);
    if (this.closing) throw new Refusal('shutting_down', 'Mortise is shutting down. Send this again once it is back.');
    const stop = new AbortController();
    return new Promise((acknowledge, refuse) => {
      const work = this.model.use(async (model) => {
        const { run, log } = await workspace.runs.begin(conversation, { role: 'user', content: request.message });
        const unsubscribe = workspace.pages.subscribe(run.pageId, (notice) => {
          if (notice.type === 'deleted' || (notice.type === 'cancel' && notice.runId === run.id)) stop.abort();
        });
        try {
          await workspace.pages.nameIfUntitled(run.pageId, nameFromRequest(request.message));
          acknowledge(run.id);
          log(await this.carryOut({ workspace, run, log, request, model, signal: stop.signal }));
        } catch (error) {
          log(failedEnd(error));
          throw error;
        } finally {
          unsubscribe();
        }
      });
      const settled = work.catch(refuse).finally(() => this.active.delete(stop));
      this.active.set(stop, settled);
    });
  }

  /** Ends every run as interrupted, and accepts no more. */
  async close(): Promise<void> {
    this.closing = true;
    for (const stop of this.active.keys()) stop.abort(SHUTDOWN);
    await Promise.all(this.active.values());
  }

  private async carryOut(job: {
    workspace: Workspace;
    run: Run;
    log: RunLog;
    request: RunRequest;
    model: OpenModel;
    signal: AbortSignal;
  }): Promise<RunEnd> {
    const { workspace, run, log, request, model, signal } = job;
    // The store wrote these two when it began the run.
    const alreadyLogged = new Set<AgentEvent['type']>(['run_start', 'message']);
    const { end } = await runTurn({
      runId: run.id,
      message: request.message,
      history: await workspace.conversations.history(run, run.afterSeq),
      model,
      tools: this.tools,
      page: { ...pageOf(workspace, run), selection: request.selection },
      signal,
      onEvent: (event) => alreadyLogged.delete(event.type) || log(event),
      // The studio has no way to ask yet, and a destructive tool must never run unasked.
      onApproval: async () => false,
    });
    return end.status === 'cancelled' && signal.reason === SHUTDOWN ? { ...end, status: 'interrupted' } : end;
  }
}

/** Ends the runs that a process which owned the store did not live to finish. */
export async function endInterruptedRuns(store: Store): Promise<void> {
  for (const { workspaceId, id } of await store.unfinishedRuns()) {
    const workspace = store.workspace(workspaceId);
    const run = await workspace.runs.get(id);
    const { log, eventsSoFar } = await workspace.runs.adopt(run);
    const end = {
      ...bareEnd('interrupted'),
      changes: eventsSoFar.flatMap((event) => (event.type === 'tool_call_end' && event.result.changes) || []),
      modelCalls: eventsSoFar.filter(({ type }) => type === 'reply_start').length,
    };
    log(await withCommittedChanges(end, pageOf(workspace, run), id));
  }
  await store.flush();
}

function pageOf({ pages }: Workspace, { pageId, afterRevision }: Run): OpenPage {
  return { host: storedPageHost(pages, pageId), id: pageId, revision: afterRevision };
}
