import type { DataBridge } from '@mortise/pages';
import * as z from 'zod/mini';
import { serveBridge } from '../bridge/host-end.ts';
import { MOST_FINDINGS, type ViewerMessage, type ViewerOrder } from './protocol.ts';

const text = z.string().check(z.maxLength(10_000));
const finding = z.object({ nodeId: z.optional(text), problem: text, detail: z.optional(text) });
const viewerMessage: z.ZodMiniType<ViewerMessage> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('navigate'), href: text }),
  z.object({ type: z.literal('inspected'), findings: z.array(finding).check(z.maxLength(MOST_FINDINGS)) }),
]);

export interface ViewerOptions {
  order: ViewerOrder;
  /** Tells the server whose image hosts to allow. */
  query: { page: string } | { published: string };
  data: DataBridge;
  onMessage(message: Exclude<ViewerMessage, { type: 'ready' }>): void;
}

/** Runs a page in a new sandboxed frame, which the caller puts in the document. */
export function openViewer({ order, query, data, onMessage }: ViewerOptions): {
  frame: HTMLIFrameElement;
  close(): void;
} {
  const frame = document.createElement('iframe');
  frame.sandbox.add('allow-scripts', 'allow-forms');
  frame.src = `/frame/viewer/?${new URLSearchParams(query)}`;
  const stopBridge = serveBridge(frame, data);
  let ordered = false;

  function receive(event: MessageEvent): void {
    const message = event.source === frame.contentWindow ? viewerMessage.safeParse(event.data).data : undefined;
    if (message?.type !== 'ready') {
      if (message) onMessage(message);
    } else if (!ordered) {
      // Only once: a second `ready` is from whatever page code navigated the frame to.
      ordered = true;
      frame.contentWindow?.postMessage(order, '*');
    }
  }

  addEventListener('message', receive);
  return {
    frame,
    close(): void {
      removeEventListener('message', receive);
      stopBridge();
      frame.remove();
    },
  };
}
