import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AgentEvent,
  type Answer,
  askUser,
  type RunEnd,
  type ToolRegistry,
  type UserMessage,
  type ValidCall,
} from '@mortise/agent';
import { cardEventMessage, showCardTool } from '@mortise/agent/cards';
import type { Outfits } from '../accounts/outfits.ts';
import type { OpenPage, TurnStart } from '../agent/run-turn.ts';
import { bareEnd, failedEnd, runTurn, withCommittedChanges, withLogged } from '../agent/run-turn.ts';
import type { RunRequest } from '../api/schemas.ts';
import { CanvasInspections } from '../check/canvas-inspections.ts';
import type { CurrentModel } from '../model/current-model.ts';
import type { OpenModel } from '../model/open-model.ts';
import { observeRun } from '../operations/observe-run.ts';
import { pageIdsByName } from '../publishing/page-names.ts';
import { notFound, Refusal } from '../refusal.ts';
import type { Run } from '../store/event-writer.ts';
import type { Notice } from '../store/notifier.ts';
import type { Opening, OpenRun } from '../store/runs.ts';
import type { Store, Workspace } from '../store/store.ts';
import { withTables } from '../tables/agent/tools.ts';
import { storedWorkflowAgent, workflowToolsOnDemand } from '../workflows/agent/tools.ts';
import { type ClientTurn, clientToolsOf } from './client-turn.ts';
import { EarlierWrites } from './earlier-writes.ts';
import { OpenQuestions } from './open-questions.ts';
import { nameFromRequest } from './page-name.ts';
import { storedPageHost } from './stored-page-host.ts';

const SHUTDOWN = Symbol('shutdown');

interface Job extends OpenRun {
  /** Called once the run is listening for a stop. */
  prepare(): Promise<TurnStart>;
  selection?: string[];
}

/** Carries out this process's runs. A run belongs to no connection: it goes on whether or not anyone watches. */
export class Runner {
  private readonly model: CurrentModel;
  private readonly outfits: Outfits;
  private readonly active = new Map<AbortController, Promise<void>>();
  private readonly mostRuns: number;
  private closing = false;

  constructor(model: CurrentModel, outfits: Outfits, mostRuns: number) {
    this.mostRuns = mostRuns;
    this.model = model;
    this.outfits = outfits;
  }

  /** Resolves with the run's id as soon as the user's message is on disk. */
  async start(
    workspace: Workspace,
    conversationId: string,
    request: RunRequest,
    { continues, turn }: { continues?: Opening['continues']; turn?: ClientTurn } = {},
  ): Promise<string> {
    const { conversations, runs, pages, workflows } = workspace;
    const conversation = await conversations.get(conversationId);
    const replaces = request.replaces === undefined ? undefined : await runs.get(request.replaces);
    if (replaces && replaces.conversationId !== conversationId) notFound('run', replaces.id);
    const given = messageIn(request) ?? (await runs.request(replaces as Run));
    const message = turn ? { ...given, client: turn.client } : given;
    const title = nameFromRequest(message.content) || 'Image';

    return this.launch(workspace, async () => {
      const { run, log } = await runs.begin(conversation, message, { title, replaces, continues });
      const prepare = async (): Promise<TurnStart> => {
        if (run.pageId !== null) await pages.nameIfUntitled(run.pageId, title);
        const workflowId = await workflows.ofConversation(conversationId);
        if (workflowId) await workflows.nameIfUntitled(workflowId, title);
        const history = await conversations.history(run, run.afterSeq);
        return turn?.show(message, history) ?? { message, history };
      };
      return { run, log, prepare, selection: request.selection };
    });
  }

  /** Starts a turn that does what an interrupted run left undone, and repeats none of its writes. */
  async continue(workspace: Workspace, runId: string, request: RunRequest): Promise<string> {
    const run = await workspace.runs.get(runId);
    if (run.status !== 'interrupted') {
      throw new Refusal('not_interrupted', `Only an interrupted run can be continued, and this one is ${run.status}.`);
    }
    const note = (await EarlierWrites.of(workspace.runs, runId)).note();
    return this.start(workspace, run.conversationId, request, { continues: { run, note } });
  }

  /** Resolves once the answer is taken. */
  async answer(workspace: Workspace, runId: string, callId: string, answer: Answer): Promise<void> {
    const run = await workspace.runs.get(runId);
    if (run.status === 'running') return workspace.runs.passAnswer(run, callId, answer);
    await this.launch(workspace, async () => {
      const { state, log } = await workspace.runs.resume(run, callId, answer);
      return { run, log, prepare: async () => ({ state, answer }) };
    });
  }

  /** Accepts no more runs, and ends as interrupted those that outlast `patienceMs`. Those that wait go on waiting. */
  async close(patienceMs = 0): Promise<void> {
    this.closing = true;
    await Promise.race([Promise.all(this.active.values()), sleep(patienceMs, undefined, { ref: false })]);
    for (const stop of this.active.keys()) stop.abort(SHUTDOWN);
    await Promise.all(this.active.values());
  }

  /** `open` stores the run, and is not called unless there is a model to run it. */
  private async launch(workspace: Workspace, open: () => Promise<Job>): Promise<string> {
    await workspace.meter.refuseIfSpent();
    if (this.closing) throw new Refusal('shutting_down', 'Mortise is shutting down. Send this again once it is back.');
    if (this.active.size >= this.mostRuns) {
      throw new Refusal(
        'too_many_runs',
        `Mortise is carrying out ${this.mostRuns} runs already. Send this again shortly.`,
      );
    }
    const stop = new AbortController();
    return new Promise((acknowledge, refuse) => {
      const work = this.model.use(async (model) => {
        const { run, log, prepare, selection } = await open();
        const questions = new OpenQuestions(log);
        const canvas = new CanvasInspections();
        const hear = (notice: Notice | undefined): void => {
          if (!notice) return;
          canvas.accept(notice);
          if (notice.type === 'deleted' || (notice.type === 'cancel' && notice.runId === run.id)) stop.abort();
          if (notice.type === 'answer' && notice.runId === run.id) questions.answer(notice.callId, notice.answer);
          // If the store cannot be reached, `missed` comes again once it can.
          if (notice.type === 'missed') workspace.runs.pendingNotice(run).then(hear, () => {});
        };
        const unsubscribe = workspace.conversations.subscribe(run, hear);
        try {
          const start = await prepare();
          // A run that waited has an id that others know, and one may have stopped it before it was listening.
          if ('state' in start) hear(await workspace.runs.pendingNotice(run));
          acknowledge(run.id);
          const metered = { ...model, model: workspace.meter.attach(model.model, 'agent') };
          const job = { workspace, run, start, selection, questions, canvas, model: metered, signal: stop.signal };
          await observeRun(run, log, (observed) => this.carryOut({ ...job, log: observed }));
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

  private async carryOut(
    job: Omit<Job, 'prepare'> & {
      workspace: Workspace;
      start: TurnStart;
      questions: OpenQuestions;
      canvas: CanvasInspections;
      model: OpenModel;
      signal: AbortSignal;
    },
  ): Promise<void> {
    const { workspace, run, log, start, selection, questions, canvas, model, signal } = job;
    // The store wrote these when it opened the run.
    const alreadyLogged = new Set<AgentEvent['type']>('state' in start ? ['run_start'] : ['run_start', 'message']);
    const page = await withOwnCatalog(pageOf(workspace, run));
    const isOurPage = page !== undefined && !page.host.catalog.isForeign;
    const { equipment, machine } = this.outfits.of(workspace.id);
    const kit = await equipment.kit({ designs: isOurPage && !model.small });
    const id = await workspace.workflows.ofConversation(run.conversationId);
    const tables = model.small ? undefined : workspace.tables;
    const workflow = id ? { id, agent: withTables(storedWorkflowAgent(workspace, machine), tables) } : undefined;
    const forWorkflows = isOurPage ? workflowToolsOnDemand(workspace, machine) : [];
    let earlier: EarlierWrites | undefined;
    const ofClient = clientToolsOf('state' in start ? (start.state.messages[0] as UserMessage) : start.message);
    const tools = [...(model.small ? [] : [askUser, showCardTool(), ...forWorkflows]), ...kit.tools, ...ofClient];
    const { pause, caveat, ...outcome } = await runTurn({
      runId: run.id,
      start,
      model,
      kit: { ...kit, tools },
      page: page && { ...page, selection },
      workflow,
      check: {
        inspect: canvas.inspect,
        pageNames: async () => [...(await pageIdsByName(workspace.pages)).keys()],
        workflowNames: () => workspace.workflows.names(),
      },
      planning: (page ?? workflow) !== undefined,
      signal,
      onEvent(event: AgentEvent): void {
        // Nobody is shown a wait until it can be answered.
        if (event.type === 'waiting' || alreadyLogged.delete(event.type)) return;
        log(event);
        questions.follow(event);
      },
      async beforeWrite(call: ValidCall, registry: ToolRegistry): ReturnType<EarlierWrites['answer']> {
        // So that after a crash the log has every write that may have happened.
        await workspace.runs.flush();
        earlier ??= await EarlierWrites.of(workspace.runs, (await workspace.runs.get(run.id)).continues);
        const isOutside =
          kit.tools.some(({ name }) => name === call.name) || Boolean(registry.find(call.name)?.tool.mcpServer);
        return earlier.answer(call, registry, isOutside);
      },
      onForm: (question, call) => questions.ask(question, call),
    });
    const end = await withWorkflowChanges(outcome.end, workspace, run.id);
    if (caveat) log({ type: 'text', text: `\n\n*${caveat}*` });
    if (pause) {
      await workspace.runs.keepPause(run, { ...pause, end });
      log({ type: 'waiting', request: pause.waitingFor });
    }
    log(end.status === 'cancelled' && signal.reason === SHUTDOWN ? { ...end, status: 'interrupted' } : end);
    if (pause) await workspace.runs.endWaitIfStopped(run);
  }
}

/** Nothing, for a retry. */
function messageIn({ message = '', images = [], cardEvent }: RunRequest): UserMessage | undefined {
  if (cardEvent !== undefined) return { role: 'user', content: cardEventMessage(cardEvent) };
  if (images.length > 0) return { role: 'user', content: message, images };
  return message ? { role: 'user', content: message } : undefined;
}

/** Ends the runs that their process did not live to finish. */
export async function endInterruptedRuns(store: Store): Promise<void> {
  for (const { workspaceId, id, owner } of await store.orphanedRuns()) {
    const workspace = store.workspace(workspaceId);
    const run = await workspace.runs.get(id);
    const adopted = await workspace.runs.adopt(run, owner);
    if (!adopted) continue;
    const { log, eventsSoFar } = adopted;
    const end = {
      ...bareEnd('interrupted'),
      changes: eventsSoFar.flatMap((event) => (event.type === 'tool_call_end' && event.result.changes) || []),
      modelCalls: eventsSoFar.filter(({ type }) => type === 'reply_start').length,
    };
    let listed: RunEnd = end;
    try {
      listed = await withWorkflowChanges(await withCommittedChanges(end, pageOf(workspace, run), id), workspace, id);
    } finally {
      // The run is this process's now, so no other would end it.
      log(listed);
    }
  }
  await store.flush();
}

async function withWorkflowChanges(end: RunEnd, { tables, workflows }: Workspace, runId: string): Promise<RunEnd> {
  const ofWorkflows = (await workflows.touchedBy(runId)).flatMap(({ changes }) => changes);
  return withLogged(end, [...(await tables.log.changesOf(runId)), ...ofWorkflows]);
}

function pageOf(workspace: Workspace, { pageId, afterRevision }: Run): OpenPage | undefined {
  if (pageId === null) return undefined;
  return { host: storedPageHost(workspace, pageId), id: pageId, revision: afterRevision, tables: workspace.tables };
}

/** A turn has one page, so that page's catalog can be the one in the prompt. Another platform's pages reach no table. */
async function withOwnCatalog(page: OpenPage | undefined): Promise<OpenPage | undefined> {
  if (!page) return undefined;
  const { ownCatalog, ...host } = page.host;
  const catalog = await ownCatalog?.(page.id);
  return catalog ? { ...page, host: { ...host, catalog, faultsIn: undefined }, tables: undefined } : { ...page, host };
}
