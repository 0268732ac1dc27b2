import type { Interrupt } from '@ag-ui/core';
import type { Answer, WaitRequest } from '@mortise/agent';
import { z } from 'zod';
import { Refusal } from '../refusal.ts';
import type { ResumeEntry } from './run-input.ts';

const approval = z.object({ approved: z.boolean() });
const APPROVAL_SCHEMA = { type: 'object', properties: { approved: { type: 'boolean' } }, required: ['approved'] };

export function interruptFor(id: string, request: WaitRequest): Interrupt {
  const { call } = request;
  const about = { id, toolCallId: call.id };
  if (request.kind === 'approval') {
    return { ...about, reason: 'tool_call', message: `Run ${call.name}?`, responseSchema: APPROVAL_SCHEMA };
  }
  const { text, fields, options, server } = request.question;
  const responseSchema = fields ?? { type: 'string', examples: options };
  return { ...about, reason: 'input_required', message: text, responseSchema, ...(server && { metadata: { server } }) };
}

export function answerIn({ status, payload }: ResumeEntry, request: WaitRequest): Answer {
  if (request.kind === 'approval') {
    const given = approval.safeParse(status === 'cancelled' ? { approved: false } : payload);
    if (given.success) return given.data.approved;
    throw new Refusal('invalid_request', 'resume.payload: must be {"approved": true} or {"approved": false}');
  }
  if (status === 'cancelled') return request.question.fields ? '' : 'The user gave no answer.';
  if (payload === undefined) throw new Refusal('invalid_request', 'resume.payload: must hold the answer');
  return typeof payload === 'string' ? payload : JSON.stringify(payload);
}
