import { messageOf } from '@mortise/agent';
import { EditRefused } from '@mortise/pages';
import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { ZodError } from 'zod';
import { Refusal, type RefusalCode } from '../refusal.ts';
import type { ApiError } from './schemas.ts';

const STATUS: Record<RefusalCode, ContentfulStatusCode> = {
  invalid_request: 400,
  not_signed_in: 401,
  wrong_credentials: 403,
  forbidden: 403,
  not_found: 404,
  run_in_progress: 409,
  not_waiting: 409,
  not_active: 409,
  not_failed: 409,
  not_interrupted: 409,
  name_taken: 409,
  not_configured: 409,
  model_not_ready: 409,
  would_discard: 409,
  set_by_environment: 409,
  changed_meanwhile: 409,
  too_large: 413,
  too_many_requests: 429,
  too_many_runs: 429,
  tokens_spent: 429,
  edit_refused: 422,
  upstream_failed: 502,
  shutting_down: 503,
};

export function answerError(error: Error, context: Context): Response {
  const answer = (status: ContentfulStatusCode, code: string, message: string): Response =>
    context.json({ error: { code, message } } satisfies ApiError, status);

  if (error instanceof Refusal) return answer(STATUS[error.code], error.code, error.message);
  if (error instanceof EditRefused) return answer(STATUS.edit_refused, 'edit_refused', error.message);
  if (error instanceof HTTPException && error.status < 500) {
    return answer(error.status, 'invalid_request', 'The body must be JSON, sent as application/json.');
  }
  return answer(500, 'internal', `Mortise failed: ${messageOf(error)}. Its log says where.`);
}

export function refuseInvalid(result: { success: true } | { success: false; error: ZodError }): void {
  if (result.success) return;
  const problems = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`);
  throw new Refusal('invalid_request', problems.join('; '));
}
