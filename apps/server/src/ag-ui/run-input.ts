// AG-UI's `RunAgentInput`, as far as Mortise reads it. The protocol wants the rest ignored.
import { z } from 'zod';

const id = z.string().min(1).max(1000);

const part = z.object({
  type: z.string(),
  text: z.string().optional(),
  source: z.object({ type: z.string(), value: z.string(), mimeType: z.string().optional() }).optional(),
});
const content = z.union([z.string(), z.array(part)]);
export type Content = z.infer<typeof content>;

const toolCall = z.object({ id, function: z.object({ name: z.string(), arguments: z.string() }) });

const message = z.discriminatedUnion('role', [
  z.object({ role: z.literal('user'), id, content }),
  z.object({ role: z.literal('assistant'), content: z.string().nullish(), toolCalls: z.array(toolCall).nullish() }),
  z.object({ role: z.literal('tool'), toolCallId: id, content, error: z.string().nullish() }),
  z.object({ role: z.enum(['system', 'developer']), content: z.string() }),
  z.object({ role: z.enum(['reasoning', 'activity']) }),
]);
export type Message = z.infer<typeof message>;

const tool = z.object({
  name: z.string().min(1).max(200),
  description: z.string(),
  parameters: z.record(z.string(), z.unknown()).nullish(),
});

const resumeEntry = z.object({
  interruptId: z.string(),
  status: z.enum(['resolved', 'cancelled']),
  payload: z.unknown().optional(),
});
export type ResumeEntry = z.infer<typeof resumeEntry>;

export const runInput = z
  .object({
    threadId: id,
    runId: id,
    messages: z.array(message).max(10_000),
    tools: z.array(tool).max(128).default([]),
    context: z.array(z.object({ description: z.string(), value: z.string() })).default([]),
    resume: z.array(resumeEntry).default([]),
    forwardedProps: z
      .object({ pageId: z.string().optional(), workflowId: z.string().optional() })
      .refine(({ pageId, workflowId }) => !(pageId && workflowId), 'takes pageId or workflowId, not both')
      .default({})
      .describe('The page or workflow that the thread is about. Its first run decides.'),
  })
  .meta({ id: 'RunAgentInput' });
export type RunInput = z.infer<typeof runInput>;
