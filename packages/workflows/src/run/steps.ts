/**
 * All that the interpreter needs of an engine. Each call has a name that is unique in its job, and when the job is
 * replayed it answers what it answered before. Values are JSON text, which any store takes unchanged.
 * An engine may reject from any of them to suspend the job: the rejection passes through the interpreter untouched.
 */
export interface Steps {
  /** Needs no retries of its own: a node's failure is one of the results of `work`. */
  run(name: string, work: () => Promise<string>): Promise<string>;
  sleep(name: string, ms: number): Promise<void>;
  /** What is sent under `key`, even if that was before this call, or nothing after `ms`. */
  wait(name: string, key: string, ms: number): Promise<string | undefined>;
  /** The result of `runJob` for this job, with the same release and steps of its own. Only these are ever made at once. */
  child(name: string, job: string): Promise<string>;
}
