import type { AgentErrorCode, RunEnd, Turn } from '@mortise/agent';
import type { ChatLabels } from '../labels/english.ts';

export const SOLVED_IN_SETTINGS: ReadonlySet<AgentErrorCode | undefined> = new Set([
  'not_configured',
  'unauthorized',
  'unknown_model',
  'unreachable',
  'no_credit',
  'request_refused',
] as const);

/** Why a turn failed or was interrupted. */
export function causeOf({ status, error }: RunEnd, labels: ChatLabels): { title: string; detail?: string } {
  return status === 'interrupted'
    ? { title: labels.interrupted, detail: labels.interruptedDetail }
    : { title: error ? labels.error[error.code] : labels.failed, detail: error?.message };
}

/** All that the agent wrote in a turn, as Markdown. */
export function answerOf({ parts }: Turn): string {
  return parts.flatMap((part) => (part.type === 'text' && part.text.trim()) || []).join('\n\n');
}
