import { AgentError, cancelled } from '../errors.ts';
import type { Logger } from '../logger.ts';
import { pause } from '../run/cancellation.ts';
import type { ReplyListener } from './model.ts';
import { ReplyBuilder } from './reply-builder.ts';

export interface FaultOptions {
  /** Further attempts after a fault that came before any output. Default 2. */
  maxRetries?: number;
  /** How long the endpoint may stay silent. Default 180,000. */
  idleTimeoutMs?: number;
  logger?: Logger;
}

export interface AttemptFailure {
  error: unknown;
  retryAfter?: string;
}

/** Streams one try into `reply`. Resolves with nothing once the reply is whole, and never rejects. */
export type Attempt = (reply: ReplyBuilder, idleTimeoutMs: number) => Promise<AttemptFailure | undefined>;

const TRANSIENT = ['unreachable', 'rate_limited', 'provider_failed', 'incomplete_reply', 'timeout'];
const FIRST_BACKOFF_MS = 500;
const LONGEST_WAIT_MS = 60_000;

/** Tries for a whole reply, and again after a passing fault for as long as the listener has heard nothing. */
export async function withRetries(
  attempt: Attempt,
  listener: ReplyListener,
  signal: AbortSignal,
  { maxRetries = 2, idleTimeoutMs = 180_000, logger }: FaultOptions,
): Promise<ReplyBuilder> {
  for (let retries = 0; !signal.aborted; retries++) {
    const reply = new ReplyBuilder(listener);
    const failure = await attempt(reply, idleTimeoutMs);
    if (reply.finishReason === 'content_filter') {
      throw new AgentError('request_refused', "The provider's content filter stopped the reply. Rephrase the request.");
    }
    if (!failure) return reply;
    const waitMs = reply.started || retries >= maxRetries ? undefined : backoff(failure, retries);
    if (waitMs === undefined) throw failure.error;
    logger?.warn(`Retrying in ${Math.round(waitMs)} ms.`, failure.error);
    await pause(waitMs, signal);
  }
  throw cancelled();
}

/** How long to wait before trying again; nothing if the fault will not pass by itself soon. */
function backoff({ error, retryAfter = '' }: AttemptFailure, retries: number): number | undefined {
  if (!(error instanceof AgentError && TRANSIENT.includes(error.code))) return undefined;
  const asked = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  if (asked > LONGEST_WAIT_MS) return undefined;
  return asked >= 0 ? asked : Math.min(FIRST_BACKOFF_MS * 2 ** retries * (1 - Math.random() / 4), LONGEST_WAIT_MS);
}
