import type { Model, Tool } from '@mortise/agent';
import type { EffectCall } from '../definition/node-type.ts';
import type { SecretText } from '../expressions/template.ts';

export interface HttpRequest {
  method: string;
  url: SecretText;
  headers: Record<string, SecretText>;
  body?: string;
}

export interface HttpResponse {
  status: number;
  headers: Record<string, string>;
  /** Parsed if it is JSON, and otherwise text. */
  body: unknown;
}

export type Cells = Record<string, string | number | boolean | null>;

/** A subset of the requests that pages make of tables. */
export type TableRequest = { table: string } & (
  | {
      verb: 'list';
      where: Record<string, Cells[string] | { min?: Cells[string]; max?: Cells[string] }>;
      sort?: string;
      descending?: boolean;
      offset?: number;
      limit: number;
    }
  | { verb: 'add'; values: Cells }
  | { verb: 'update'; id: string; values: Cells }
  | { verb: 'remove'; id: string }
);

/** The outside world, as the host offers it. A node whose effect is missing fails, and says so. */
export interface Effects {
  /** It puts the secrets in, and keeps their values out of its answer and its errors. */
  http?(request: HttpRequest, call: EffectCall): Promise<HttpResponse>;
  model?: Model;
  tools?(): Promise<readonly Tool[]>;
  /** `{ rows, total }` for `list`, and `{ id }` for the rest. */
  tables?(request: TableRequest, call: EffectCall): Promise<unknown>;
  /** Rejects if `tables` would refuse these values. It writes nothing. */
  checkWrite?(request: TableRequest): Promise<void>;
  /** Puts a question to a person. Their answer, `{ approved, by?, comment? }`, is sent to the run under `call.key`. */
  approvals?(request: { message: string; approver?: string }, call: EffectCall): Promise<void>;
  /** Answers whoever started the run, while it goes on. Only a run's first answer counts. */
  respond?(response: Pick<HttpResponse, 'status' | 'body'>, call: EffectCall): Promise<void>;
}

export function need<Name extends keyof Effects>(effects: Effects, name: Name): NonNullable<Effects[Name]> {
  const effect = effects[name];
  if (effect) return effect;
  throw new Error(`This host offers workflows no ${name}. Run it on one that does, or in a test mock this node.`);
}

export interface Evaluation {
  /** The body of a strict function, whose parameters are the keys of `variables`. */
  body: string;
  variables: Record<string, unknown>;
  /** What `Date` says, and what seeds `Math.random`, so that a replay computes the same. */
  now: number;
  seed: string;
  timeoutMs: number;
}

/** Runs code that nobody trusts. It answers JSON or `undefined`, or rejects with the cause. */
export interface Sandbox {
  evaluate(evaluation: Evaluation, signal?: AbortSignal): Promise<unknown>;
}
