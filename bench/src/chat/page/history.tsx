import { type AgentEvent, emptyChat, reduceChat } from '@mortise/agent';
import { AgentChatView, FrameStore } from '@mortise/chat';
import { type ReactNode, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { shortAnswer } from '../answers.ts';
import { nextFrame, stream } from './stream.ts';

const FRAMES = 300;
const store = new FrameStore(emptyChat);
const accept = (...events: AgentEvent[]): void => store.set(events.reduce(reduceChat, store.state));
const begin = (runId: string): void =>
  accept(
    { type: 'run_start', runId, request: { role: 'user', content: `Question ${runId}` } },
    { type: 'reply_start' },
  );

function Chat(): ReactNode {
  const chat = useSyncExternalStore(store.subscribe, store.getSnapshot);
  return <AgentChatView chat={chat} onSend={async () => {}} onStop={() => {}} />;
}

async function openHistory(messages: number): Promise<void> {
  const usage = { inputTokens: 0, outputTokens: 0, cachedTokens: 0 };
  // Counted down, so that both histories end with the same turns.
  for (let n = messages / 2; n > 0; n--) {
    begin(String(n));
    accept(
      { type: 'text', text: shortAnswer(n) },
      { type: 'run_end', status: 'completed', changes: [], usage, modelCalls: 1 },
    );
  }
  createRoot(document.querySelector('main') as HTMLElement).render(<Chat />);
  for (let frame = 0; frame < 10; frame++) await nextFrame();
}

async function takeDeltas(): Promise<number> {
  begin('new');
  await stream(
    shortAnswer(3)
      .repeat(20)
      .slice(0, FRAMES * 20),
    'painted',
    (_, text) => accept({ type: 'text', text }),
  );
  return FRAMES;
}

/** Upwards from the end, and not so far as the top of the shorter history. */
async function scrollUp(): Promise<number> {
  const scroller = document.querySelector('.mortise-scroller') as HTMLElement;
  for (let frame = 0; frame < FRAMES; frame++) {
    scroller.scrollBy(0, -25);
    await nextFrame();
  }
  if (scroller.scrollTop === 0) throw new Error('The history ran out.');
  return FRAMES;
}

Object.assign(window, { openHistory, takeDeltas, scrollUp });
