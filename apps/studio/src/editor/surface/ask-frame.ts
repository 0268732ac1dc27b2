import * as z from 'zod/mini';
import type { FrameHandle } from '../../canvas/page-frame.tsx';
import { type Hit, type Point, type Question, TEXT_STYLES, type TextPlace } from '../../frame/editing-protocol.ts';

/** Page code can keep the frame busy for ever, and a gesture must not take effect long after it was made. */
const PATIENCE_MS = 3000;

const box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
const nodeBox = z.object({ id: z.string(), box, inRow: z.boolean() });
const hit: z.ZodMiniType<Hit> = z.object({
  path: z.array(nodeBox).check(z.maxLength(200)),
  near: z.optional(nodeBox),
  gutter: z.catch(z.number().check(z.minimum(0), z.maximum(24)), 0),
});
const textPlace: z.ZodMiniType<TextPlace> = z.object({
  index: z.int(),
  box,
  wraps: z.boolean(),
  style: z.record(z.enum(TEXT_STYLES), z.string().check(z.maxLength(1000))),
});

export function askHit(frame: FrameHandle | null, at: Point): Promise<Hit | undefined> {
  return ask(frame, { type: 'hit', at }, hit);
}

export function askText(
  frame: FrameHandle | null,
  id: string,
  texts: string[],
  at?: Point,
): Promise<TextPlace | undefined> {
  return ask(frame, { type: 'findText', id, texts, at }, textPlace);
}

/** Only the first answer counts, and only if it is well formed: page code may have written it. */
async function ask<Answer>(
  frame: FrameHandle | null,
  question: Question,
  schema: z.ZodMiniType<Answer>,
): Promise<Answer | undefined> {
  const { port1, port2 } = new MessageChannel();
  frame?.post(question, [port2]);
  const answer = await new Promise((resolve) => {
    port1.onmessage = ({ data }): void => resolve(data);
    setTimeout(resolve, PATIENCE_MS);
  });
  port1.close();
  return schema.safeParse(answer).data;
}
