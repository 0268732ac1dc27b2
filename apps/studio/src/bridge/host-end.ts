import type { DataBridge } from '@mortise/pages';
import * as z from 'zod/mini';
import { BRIDGE_OFFER, type BridgeCall, type BridgeReply } from './protocol.ts';

/** Past this many unanswered requests a page is flooding its host. */
const MOST_WAITING = 200;

/** Only what the host acts on. The server parses the rest, and holds it against the page's grants. */
const bridgeCall = z.object({
  id: z.number(),
  request: z.union([
    z.looseObject({
      table: z.string(),
      verb: z.enum(['describe', 'list', 'summarise', 'add', 'update', 'remove']),
    }),
    z.object({ workflow: z.string(), input: z.optional(z.unknown()) }),
  ]),
});

/** Answers a frame's requests from `data`. Call it before the frame loads. Returns what stops it. */
export function serveBridge(frame: HTMLIFrameElement, data: DataBridge): () => void {
  let port: MessagePort | undefined;
  let waiting = 0;
  const reply = (message: BridgeReply): void => port?.postMessage(message);

  function pass(request: BridgeCall['request']): Promise<unknown> {
    if ('table' in request) return data.request(request);
    return data.runWorkflow?.(request) ?? Promise.reject(new Error('This page cannot start workflows here.'));
  }

  async function answer(event: MessageEvent): Promise<void> {
    const id = event.data?.id;
    const call = bridgeCall.safeParse(event.data).data;
    try {
      if (++waiting > MOST_WAITING) throw new Error('This page is making too many requests at once.');
      if (!call) throw new Error('This is not a request of a table or a workflow.');
      reply({ type: 'answer', id, answer: await pass(call.request as BridgeCall['request']) });
    } catch (error) {
      reply({ type: 'refusal', id, message: (error as Error).message });
    } finally {
      waiting--;
    }
  }

  // The first offer is made before any page code runs, and no other is taken.
  function accept(event: MessageEvent): void {
    if (port || event.data !== BRIDGE_OFFER || event.source !== frame.contentWindow) return;
    [port] = event.ports;
    if (port) port.onmessage = answer;
  }

  addEventListener('message', accept);
  const unsubscribe = data.subscribe((table) => reply({ type: 'changed', table }));
  return (): void => {
    removeEventListener('message', accept);
    unsubscribe();
    port?.close();
  };
}
