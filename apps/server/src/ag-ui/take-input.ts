import { createHash } from 'node:crypto';
import type { Answer } from '@mortise/agent';
import { refuseInvalid } from '../api/errors.ts';
import { type RunRequest, runRequest } from '../api/schemas.ts';
import { Refusal } from '../refusal.ts';
import type { Runner } from '../runs/runner.ts';
import type { Run } from '../store/event-writer.ts';
import type { Workspace } from '../store/store.ts';
import { answerIn } from './interrupts.ts';
import { type ClientUserMessage, clientTurn, resultText, userMessage } from './messages.ts';
import type { RunInput } from './run-input.ts';
import { RunView, type Wait } from './run-view.ts';

/** A run, and a view that has read its log up to the event numbered `after`. */
export interface Watched {
  run: Run;
  view: RunView;
  after: number;
  /** The input left an interrupt unanswered, so nothing has moved. */
  stillWaits?: true;
}

const EVENTS_PER_READ = 200;

/** Does what an input asks: it answers what the thread's run waits for, or its last message begins a new run. */
export async function takeInput(workspace: Workspace, runner: Runner, input: RunInput): Promise<Watched> {
  const { threadId, runId, messages, resume } = input;
  // A thread's id is any text that its client chose.
  const conversationId = createHash('sha256').update(threadId).digest('base64url').slice(0, 22);
  const newView = (): RunView => new RunView({ threadId, runId }, conversationId);
  const unended = await workspace.runs.unended(conversationId);
  const earlier = unended && (await catchUp(workspace, unended, newView()));
  const last = messages.findLast(({ role }) => role === 'user' || role === 'assistant' || role === 'tool');
  const request = last?.role === 'user' ? last : undefined;

  const wait = earlier?.view.wait;
  if (earlier && wait) {
    const entry = resume.find(({ interruptId }) => interruptId === wait.id);
    if (!wait.isClients && !entry) return { ...earlier, stillWaits: true };
    const movesOn = request !== undefined && (wait.isClients || request.id !== earlier.view.requestId);
    if (!movesOn) {
      const answer = entry ? answerIn(entry, wait.request) : resultOf(wait, input);
      await runner.answer(workspace, earlier.run.id, wait.request.call.id, answer);
      return earlier;
    }
    if (entry?.status === 'resolved') {
      throw new Refusal('invalid_request', 'Send the answer alone, or cancel the interrupt to send a new message.');
    }
  }
  if (!request) {
    throw new Refusal('not_waiting', 'Nothing in this thread waits for an answer. End `messages` with a user message.');
  }

  const checked = checkedRequest(request);
  if (!(await workspace.conversations.find(conversationId))) {
    const { pageId = null, workflowId } = input.forwardedProps;
    if (workflowId) await workspace.workflows.summary(workflowId);
    await workspace.conversations.create(pageId, workflowId, conversationId);
  }
  const run = await workspace.runs.get(
    await runner.start(workspace, conversationId, checked, { turn: clientTurn(input, request) }),
  );
  return { run, view: newView(), after: run.afterSeq };
}

async function catchUp({ conversations }: Workspace, run: Run, view: RunView): Promise<Watched> {
  for (let after = run.afterSeq; ; ) {
    const events = await conversations.events(run, after, EVENTS_PER_READ);
    for (const { event } of events) view.take(event);
    after = events.at(-1)?.seq ?? after;
    if (events.length < EVENTS_PER_READ) return { run, view, after };
  }
}

function resultOf({ request: { call } }: Wait, { messages }: RunInput): Answer {
  // Providers reuse ids, so an earlier reply's result must not pass for this one's.
  const sinceCall = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
  const result = sinceCall.find((message) => message.role === 'tool' && message.toolCallId === call.id);
  if (result?.role === 'tool') return resultText(result);
  throw new Refusal('invalid_request', `messages: must end with a tool message that answers the call "${call.id}"`);
}

/** A message is held to the same limits, whichever way it comes. */
function checkedRequest(request: ClientUserMessage): RunRequest {
  const { content, images } = userMessage(request);
  const parsed = runRequest.safeParse({ message: content, images });
  refuseInvalid(parsed);
  return parsed.data as RunRequest;
}
