import type { AgentMessage } from './messages/message.ts';

export type AgentErrorCode =
  | 'not_configured'
  | 'unauthorized'
  | 'unknown_model'
  | 'unreachable'
  | 'rate_limited'
  | 'no_credit'
  | 'context_too_long'
  | 'request_refused'
  | 'provider_failed'
  | 'timeout'
  | 'incomplete_reply'
  | 'iteration_limit'
  | 'invalid_input'
  | 'callback_failed'
  | 'cancelled';

/** A failure with a `code` to branch on and a message that says what to do. */
export class AgentError extends Error {
  override readonly name = 'AgentError';
  readonly code: AgentErrorCode;
  /** What the run added before it failed. Always valid history. */
  messages: AgentMessage[] = [];

  constructor(code: AgentErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** The text of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function cancelled(): AgentError {
  return new AgentError('cancelled', 'Cancelled.');
}
