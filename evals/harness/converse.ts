import type { AgentEvent, ToolResult, Usage } from '@mortise/agent';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { Api } from './api.ts';

const PATIENCE_MS = 600_000;
const ASKS = /[?？]/;

export interface Transcript {
  answer: string;
  askedBeforeChanging: boolean;
  /** Why the run did not complete. */
  error?: string;
  results: ToolResult[];
  modelCalls: number;
  usage: Usage;
}

export interface Person {
  clarification?: string;
  /** Called once, when the agent has read the open document. */
  onRead?(): Promise<void>;
}

/** Sends a request and plays the person until the agent has finished. */
export async function converse(api: Api, conversationId: string, request: string, person: Person): Promise<Transcript> {
  const usage = { inputTokens: 0, outputTokens: 0, cachedTokens: 0 };
  const transcript: Transcript = { answer: '', askedBeforeChanging: false, results: [], modelCalls: 0, usage };
  const route = `/conversations/${conversationId}`;
  const send = (message: string) => api.call<{ runId: string }>('POST', `${route}/runs`, { message });
  const stream = await api.request('GET', `${route}/events`, undefined, AbortSignal.timeout(PATIENCE_MS));
  let { runId } = await send(request);
  let waiting: Extract<AgentEvent, { type: 'waiting' }>['request'] | undefined;

  for await (const event of agentEvents(stream, runId)) {
    if (event.type === 'reply_start') transcript.answer = '';
    if (event.type === 'text') transcript.answer += event.text;
    if (event.type === 'waiting') waiting = event.request;
    if (event.type === 'tool_call_end' && transcript.results.push(event.result) === 1) await person.onRead?.();
    if (event.type !== 'run_end') continue;

    const isUntouched = event.changes.length === 0;
    if (event.status === 'waiting' && waiting) {
      transcript.askedBeforeChanging ||= waiting.kind === 'question' && isUntouched;
      // No task needs an approval, and what waits for one may have effects outside the server.
      const answer = waiting.kind === 'question' && (person.clarification ?? 'Use your own judgement.');
      await api.call('POST', `/runs/${runId}/answer`, { callId: waiting.call.id, answer });
      // The run's last end counts its calls and tokens from the start.
      continue;
    }
    transcript.modelCalls += event.modelCalls;
    for (const key of ['inputTokens', 'outputTokens', 'cachedTokens'] as const) usage[key] += event.usage[key];
    if (event.status !== 'completed') return { ...transcript, error: event.error?.message ?? event.status };
    const isFirstQuestion = !transcript.askedBeforeChanging && isUntouched && ASKS.test(transcript.answer);
    if (!(person.clarification && isFirstQuestion)) return transcript;
    transcript.askedBeforeChanging = true;
    ({ runId } = await send(person.clarification));
  }
  throw new Error('The server closed the stream before the run ended.');
}

/** The stream begins with the conversation's earlier turns, which are left out. */
async function* agentEvents({ body }: Response, firstRun: string): AsyncGenerator<AgentEvent> {
  const messages = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  let hasBegun = false;
  for await (const message of messages ?? []) {
    if (message.event !== 'agent') continue;
    const event: AgentEvent = JSON.parse(message.data);
    hasBegun ||= event.type === 'run_start' && event.runId === firstRun;
    if (hasBegun) yield event;
  }
}
