import type { Effects, HttpResponse } from '../run/effects.ts';
import type { Setting } from './setting.ts';

/** Passed to every effect. */
export interface EffectCall {
  /** The same on every retry and replay of this effect, and on no other. Do nothing twice under one key. */
  key: string;
  /** Aborts at the node's timeout, or when the run is cancelled. */
  signal: AbortSignal;
}

/**
 * All that a running node may do. `run` is called again whenever an engine replays a run, so it must take time,
 * chance and the outside world from here alone, and make the same calls, one at a time, in the same order.
 */
export interface NodeContext {
  /** For a trigger: what the run was started with. */
  input: unknown;
  /** Milliseconds since the epoch, as of the last checkpoint. */
  now(): number;
  /** Runs `work` once, and on a replay answers what it gave then, which must be JSON. */
  effect<Result>(work: (effects: Effects, call: EffectCall) => Promise<Result>): Promise<Result>;
  sleep(ms: number): Promise<void>;
  /** The JSON that is sent to the run under the key of this node's first effect. */
  wait(): Promise<unknown>;
  /** Runs one of the node's settings of type `code`. */
  execute(code: string): Promise<unknown>;
  /** Runs what the node's `each` port leads to for every item, and answers the last output of each pass, if they fit. */
  forEach(items: unknown[]): Promise<unknown[] | null>;
  /** Runs what the node's `out` port leads to, all at once. */
  runBranches(): Promise<void>;
  /** Runs a workflow that one of the node's settings names. */
  runWorkflow(name: string, input: unknown): Promise<unknown>;
  respond(response: Pick<HttpResponse, 'status' | 'body'>): Promise<void>;
}

/** One definition serves the validator, the model's catalog, a settings panel and the interpreter. */
// biome-ignore lint/suspicious/noExplicitAny: a list of node types mixes the types of their settings and outputs
export interface NodeType<Settings = any, Output = any> {
  type: string;
  title: string;
  description: string;
  /** A trigger starts a run. Logic needs no checkpoint, and an action needs one. */
  group: 'trigger' | 'logic' | 'action';
  settings: { [Name in keyof Settings]-?: Setting };
  /** The shape of its output, for people and models. */
  output: string;
  /** By default `out` alone. It is given the settings as written, of which some may be missing. */
  ports?(settings: Partial<Settings>): string[];
  /** The port that an output leaves by. */
  route?(output: Output, settings: Settings): string;
  /** How it shapes the graph after it. */
  structure?: 'loop' | 'fork' | 'join';
  /** The most checkpoints that a try needs, where that differs from its group's. */
  steps?: number;
  /** Default seconds for a try. Without it each effect gets 30, and each piece of code 5. */
  timeout?: number;
  /** It waits for a person, whom a test run cannot ask. */
  asksPerson?: boolean;
  /** It changes nothing outside, so even a dry run may perform its effects. */
  readOnly?: boolean;
  /** What else is wrong with settings, as written, that are each valid. Say how to repair it. */
  check?(settings: Settings): string | undefined;
  /** An optional setting that the others make necessary, if it is missing. */
  needs?(settings: Settings): string | undefined;
  /** Stands in for its output in a dry run. */
  sample?(settings: Settings): Output;
  /** In a dry run, throws what `run` would for these settings, as far as that shows without changing anything. */
  rehearse?(settings: Settings, effects: Effects): Promise<void>;
  /** It gets valid settings, with defaults filled in and expressions evaluated. Throw to fail the try. */
  run(settings: Settings, context: NodeContext): Output | Promise<Output>;
}
