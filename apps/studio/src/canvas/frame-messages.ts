import * as z from 'zod/mini';
import type { FrameMessage } from '../frame/protocol.ts';

const frameMessage: z.ZodMiniType<FrameMessage> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('selected'), ids: z.array(z.string()).check(z.maxLength(1000)) }),
  z.object({ type: z.literal('submitted'), values: z.record(z.string(), z.unknown()) }),
  z.object({ type: z.literal('navigate'), href: z.string().check(z.maxLength(10_000)) }),
]);

/** Any window can post to the studio, and page code can post anything from the frame. */
export function readFrameMessage(event: MessageEvent, frame: HTMLIFrameElement | null): FrameMessage | undefined {
  if (!frame?.contentWindow || event.source !== frame.contentWindow) return undefined;
  return frameMessage.safeParse(event.data).data;
}
