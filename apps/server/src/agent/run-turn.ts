import {
  AgentError,
  type AgentEvent,
  type AgentMessage,
  type AgentRunCallbacks,
  AgentRuntime,
  messageOf,
  type RunEnd,
  type Tool,
} from '@mortise/agent';
import { listChanges } from '@mortise/agent/documents';
import { type PageHost, pageAgent } from '@mortise/pages';
import type { OpenModel } from '../model/open-model.ts';

/** The page that a turn works on. */
export interface OpenPage {
  host: PageHost;
  id: string;
  /** Its revision before the turn. */
  revision: number;
  selection?: string[];
}

export interface TurnRequest {
  runId: string;
  message: string;
  history: AgentMessage[];
  model: OpenModel;
  /** The user's own tools. */
  tools: Tool[];
  page?: OpenPage;
  signal: AbortSignal;
  /** Gets every event but `run_end`, which is in the outcome. */
  onEvent(event: AgentEvent): void;
  onApproval: AgentRunCallbacks['onApproval'];
}

export interface Outcome {
  /** The answer. */
  text: string;
  end: RunEnd;
}

/** One turn, for the studio and the command line alike. A turn that fails has an outcome like any other. */
export async function runTurn(turn: TurnRequest): Promise<Outcome> {
  const { runId, page, signal, onApproval } = turn;
  let end: RunEnd | undefined;
  let text = '';
  try {
    const runtime = assembleRuntime(turn);
    const context = page && { pageId: page.id, selection: page.selection };
    const onEvent = (event: AgentEvent): void => {
      if (event.type === 'run_end') end = event;
      else turn.onEvent(event);
    };
    ({ text } = await runtime.run(turn.message, turn.history, { runId, context, signal, onEvent, onApproval }));
  } catch (error) {
    end ??= failedEnd(error);
  }
  end ??= bareEnd('completed');
  return { text, end: page ? await withCommittedChanges(end, page, runId) : end };
}

function assembleRuntime({ model: { model, small }, tools, page }: TurnRequest): AgentRuntime {
  const forPages = page && pageAgent(page.host, { small });
  return new AgentRuntime({
    ...forPages,
    model,
    tools: [...(forPages?.tools ?? []), ...tools],
    planning: { submitPlan: !small },
    builtinTools: !small,
  });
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

/** Takes the page's changes from its commit log, which also has those of a call that never got to report. */
export async function withCommittedChanges(end: RunEnd, page: OpenPage, runId: string): Promise<RunEnd> {
  const commits = await page.host.commitsAfter(page.id, page.revision);
  const edits = commits.filter(({ turn }) => turn === runId).flatMap((commit) => commit.edits);
  const elsewhere = end.changes.filter(({ document }) => document !== page.id);
  return { ...end, changes: [...listChanges(page.id, edits), ...elsewhere] };
}
