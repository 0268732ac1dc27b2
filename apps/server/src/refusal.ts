export type RefusalCode =
  | 'invalid_request'
  | 'not_signed_in'
  | 'wrong_credentials'
  | 'forbidden'
  | 'not_found'
  | 'run_in_progress'
  | 'not_waiting'
  | 'not_active'
  | 'not_failed'
  | 'not_interrupted'
  | 'name_taken'
  | 'not_configured'
  | 'model_not_ready'
  | 'would_discard'
  | 'set_by_environment'
  | 'changed_meanwhile'
  | 'too_large'
  | 'too_many_requests'
  | 'too_many_runs'
  | 'tokens_spent'
  | 'edit_refused'
  | 'upstream_failed'
  | 'shutting_down';

/** A request that is turned down on purpose, with a message for whoever made it. Any other error is our fault. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function notFound(
  kind:
    | 'page'
    | 'conversation'
    | 'run'
    | 'turn'
    | 'workflow'
    | 'secret'
    | 'MCP server'
    | 'skill'
    | 'member'
    | 'invitation'
    | 'token',
  id: string,
): never {
  throw new Refusal('not_found', `There is no ${kind} "${id}". It may have been deleted.`);
}
