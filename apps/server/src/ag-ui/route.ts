import { type Event, EventType, PROTOCOL_VERSION } from '@ag-ui/core';
import { eventStream, streamOf } from '../api/event-stream.ts';
import { type Api, jsonBody, refused } from '../api/route.ts';
import { followConversation, PAST_EVERY_COMMIT } from '../runs/follow-conversation.ts';
import type { Runner } from '../runs/runner.ts';
import type { Workspace } from '../store/store.ts';
import { type RunInput, runInput } from './run-input.ts';
import { takeInput, type Watched } from './take-input.ts';

export function addAgUiRoute(api: Api, runner: Runner, closing: AbortSignal): void {
  api.openapi(
    {
      method: 'post',
      path: '/api/ag-ui',
      summary: 'Run the agent for an AG-UI client, or answer what its run waits for',
      request: { body: jsonBody(runInput) },
      responses: { 200: streamOf('AG-UI events, up to RUN_FINISHED or RUN_ERROR'), ...refused },
    },
    async (context) => {
      const { workspace } = context.var;
      const input = context.req.valid('json');
      const watched = await takeInput(workspace, runner, input);
      return eventStream(context, closing, async (send, signal) => {
        let isOver = false;
        for await (const events of relay(workspace, input, watched, signal)) {
          isOver = events.some(isLast);
          await send(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
        }
        // The protocol has no way to rejoin a run, and hanging up is how its clients say stop.
        if (!isOver && !closing.aborted) await workspace.runs.cancel(watched.run);
      });
    },
  );
}

/** Ends without a last event only if `signal` has fired. */
async function* relay(
  workspace: Workspace,
  { threadId, runId }: RunInput,
  { run, view, after, stillWaits }: Watched,
  signal: AbortSignal,
): AsyncGenerator<Event[]> {
  yield [{ type: EventType.RUN_STARTED, threadId, runId, protocolVersion: PROTOCOL_VERSION }];
  if (stillWaits) return yield [view.finished()];
  for await (const batch of followConversation(workspace, run, { after, revision: PAST_EVERY_COMMIT }, signal)) {
    const events = batch.flatMap((item) => (item.event === 'agent' ? view.take(item.data) : []));
    const end = events.findIndex(isLast);
    if (end >= 0) return yield events.slice(0, end + 1);
    yield events;
  }
  if (!signal.aborted)
    yield [{ type: EventType.RUN_ERROR, code: 'not_found', message: 'The conversation was deleted.' }];
}

function isLast({ type }: Event): boolean {
  return type === EventType.RUN_FINISHED || type === EventType.RUN_ERROR;
}
