import type { DataBridge } from '@mortise/pages';
import { BRIDGE_OFFER, type BridgeCall, type BridgeReply } from './protocol.ts';
import { TableListeners } from './table-listeners.ts';

type Outcome = Exclude<BridgeReply, { type: 'changed' }>;

export interface FrameBridge extends DataBridge {
  /** Resolves once no request is waiting for its answer. */
  idle(): Promise<void>;
}

/** The frame's way to its page's tables and workflows, through the window that embeds it. */
export function openBridge(): FrameBridge {
  const { port1: port, port2: offered } = new MessageChannel();
  const listeners = new TableListeners();
  const waiting = new Map<number, (reply: Outcome) => void>();
  const unanswered = new Set<Promise<unknown>>();
  let calls = 0;

  port.onmessage = ({ data: reply }: MessageEvent<BridgeReply>): void => {
    if (reply.type === 'changed') listeners.announce(reply.table);
    else waiting.get(reply.id)?.(reply);
  };
  parent.postMessage(BRIDGE_OFFER, '*', [offered]);

  async function ask(request: BridgeCall['request']): Promise<never> {
    const id = ++calls;
    port.postMessage({ id, request } satisfies BridgeCall);
    const replied = new Promise<Outcome>((resolve) => waiting.set(id, resolve));
    unanswered.add(replied);
    const reply = await replied;
    unanswered.delete(replied);
    waiting.delete(id);
    if (reply.type === 'refusal') throw new Error(reply.message);
    return reply.answer as never;
  }

  return {
    subscribe: listeners.subscribe,
    request: ask,
    runWorkflow: ask,
    async idle(): Promise<void> {
      while (unanswered.size > 0) await Promise.all(unanswered);
    },
  };
}
