import {
  AgentError,
  type AgentEvent,
  type AgentMessage,
  type AgentRunCallbacks,
  AgentRuntime,
  type Answer,
  type Change,
  messageOf,
  type Question,
  type RunEnd,
  type RunResult,
  type RunState,
  type ToolRegistry,
  type UserMessage,
  type ValidCall,
  type WaitRequest,
} from '@mortise/agent';
import { listChanges } from '@mortise/agent/documents';
import { callThrough } from '@mortise/agent/mcp';
import { CHECK_PROMPT, type CheckSurroundings, type PageHost, pageAgent } from '@mortise/pages';
import { TestWatch, type WorkflowAgent } from '@mortise/workflows';
import { type TurnCheck, turnCheck } from '../check/turn-check.ts';
import type { OpenModel } from '../model/open-model.ts';
import { withTables } from '../tables/agent/tools.ts';
import type { TableStore } from '../tables/table-store.ts';
import type { Kit } from './equipment.ts';

/** The page that a turn works on. */
export interface OpenPage {
  host: PageHost;
  id: string;
  /** Its revision before the turn. */
  revision: number;
  selection?: string[];
  /** A page in a file has none. */
  tables?: TableStore;
}

/** A new request, or the answer that a waiting run needs. */
export type TurnStart = { message: UserMessage; history: AgentMessage[] } | { state: RunState; answer: Answer };

export interface TurnRequest {
  runId: string;
  start: TurnStart;
  model: OpenModel;
  kit: Kit;
  page?: OpenPage;
  /** Instead of a page. */
  workflow?: { agent: WorkflowAgent; id: string };
  /** What the check of the page can use beyond the page itself. */
  check?: CheckSurroundings;
  planning: boolean;
  signal: AbortSignal;
  /** Gets every event but `run_end`, which is in the outcome. */
  onEvent(event: AgentEvent): void;
  /** Without it, an approval pauses the turn. */
  onApproval?: AgentRunCallbacks['onApproval'];
  /** Comes before each call that is not read-only, and may refuse it or answer in its place. */
  beforeWrite?(call: ValidCall, registry: ToolRegistry): Promise<{ refuse?: string; result?: string } | undefined>;
  /** Answers an MCP server's form, which cannot pause the turn as any other question does. */
  onForm?: AgentRunCallbacks['onQuestion'];
}

/** A turn that waits, as plain data. */
export interface Pause {
  state: RunState;
  waitingFor: WaitRequest;
  /** What makes the history whole if no answer ever comes. */
  closing: AgentMessage[];
}

export interface Outcome {
  /** The answer. */
  text: string;
  end: RunEnd;
  pause?: Pause;
  /** To be shown after the answer. */
  caveat?: string;
}

/** One turn, for the studio and the command line alike. A turn that fails has an outcome like any other. */
export async function runTurn(turn: TurnRequest): Promise<Outcome> {
  const { runId, start, page, signal, onApproval, onForm } = turn;
  let end: RunEnd | undefined;
  let result: RunResult | undefined;
  const tests = new TestWatch();
  const onEvent = (event: AgentEvent): void => {
    tests.hear(event);
    if (event.type === 'run_end') end = event;
    else turn.onEvent(event);
  };
  // With no answer, the runtime pauses.
  const onQuestion = (question: Question, call: ValidCall): Promise<string> =>
    (question.server === undefined ? undefined : onForm?.(question, call)) as Promise<string>;
  const callbacks = { runId, signal, onEvent, onApproval, onQuestion };
  // A small model follows its examples, and has none of a repair. The check knows only our own runtime.
  const check =
    page && !turn.model.small && !page.host.catalog.isForeign ? turnCheck(page, runId, turn.check) : undefined;
  try {
    const runtime = assembleRuntime(turn, check);
    const context = page
      ? { pageId: page.id, selection: page.selection }
      : turn.workflow && { workflowId: turn.workflow.id };
    result = await ('state' in start
      ? runtime.resume(start.state, start.answer, callbacks)
      : runtime.run(start.message, start.history, { ...callbacks, context }));
  } catch (error) {
    end ??= failedEnd(error);
  }
  end = await withCommittedChanges(end ?? bareEnd('completed'), page, runId);
  if (result?.status !== 'waiting') {
    const caveats = result ? [check?.caveat(result.text), tests.caveat(result.text)] : [];
    return { text: result?.text ?? '', end, caveat: caveats.filter(Boolean).join(' ') || undefined };
  }
  const { text, state, waitingFor, messages } = result;
  return { text, end, pause: { state, waitingFor, closing: messages.slice(state.messages.length) } };
}

function assembleRuntime(
  { model: { model, small }, kit, page, workflow, planning, beforeWrite }: TurnRequest,
  check?: TurnCheck,
): AgentRuntime {
  const forPages = page && withTables(pageAgent(page.host, { small }), small ? undefined : page.tables);
  const forDocument = forPages ?? workflow?.agent;
  const runtime: AgentRuntime = new AgentRuntime({
    ...forDocument,
    ...kit,
    model,
    ...(check && { systemPrompt: `${forPages?.systemPrompt}\n\n${CHECK_PROMPT}` }),
    tools: [...(forDocument?.tools ?? []), ...(check ? [check.tool] : []), ...kit.tools],
    planning: planning && { submitPlan: !small, checkWith: check?.tool.name },
    builtinTools: !small,
    beforeTool: (call) =>
      runtime.toolRegistry.find(call.name)?.tool.annotations?.readOnlyHint
        ? undefined
        : beforeWrite?.(call, runtime.toolRegistry),
  });
  runtime.toolRegistry.adaptModel = callThrough;
  return runtime;
}

/** The end of a run that the runtime gave no account of. */
export function bareEnd(status: RunEnd['status']): RunEnd {
  const usage = { inputTokens: 0, outputTokens: 0, cachedTokens: 0 };
  return { type: 'run_end', status, changes: [], usage, modelCalls: 0 };
}

export function failedEnd(error: unknown): RunEnd {
  const code = error instanceof AgentError ? error.code : 'invalid_input';
  return { ...bareEnd('failed'), error: { code, message: messageOf(error) } };
}

/** Takes the changes to the page and the tables from their commit logs, which also have those of a call that never got to report. */
export async function withCommittedChanges(end: RunEnd, page: OpenPage | undefined, runId: string): Promise<RunEnd> {
  if (!page) return end;
  const commits = await page.host.commitsAfter(page.id, page.revision);
  const edits = commits.filter(({ turn }) => turn === runId).flatMap((commit) => commit.edits);
  const committed = [...((await page.tables?.log.changesOf(runId)) ?? []), ...listChanges(page.id, edits)];
  return withLogged(end, committed, page.id);
}

/** What a commit log has of a document takes the place of what tools reported of it. */
export function withLogged(end: RunEnd, committed: Change[], ...documents: string[]): RunEnd {
  const logged = new Set([...documents, ...committed.map(({ document }) => document)]);
  return { ...end, changes: [...committed, ...end.changes.filter(({ document }) => !logged.has(document))] };
}
