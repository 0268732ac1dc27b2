import { own } from '@mortise/agent/documents';
import type { NodeType } from '../definition/node-type.ts';
import { limits } from '../document/workflow.ts';
import { type Plan, planOf } from '../graph/plan.ts';
import type { Release } from '../validate/release.ts';
import type { Effects, HttpResponse, Sandbox } from './effects.ts';

/** What the interpreter runs on. */
export interface Runtime {
  release: Release;
  nodeTypes: readonly NodeType[];
  sandbox: Sandbox;
  effects: Effects;
  /** Cancels the run: its jobs reject with the signal's reason. */
  signal?: AbortSignal;
  /** Hears of each node that begins, in a replay too. */
  onStart?(node: Pick<NodeRecord, 'key' | 'workflow' | 'node'>): void;
  /** Hears of each node that has finished. A replay reports it again, under the same `key`. */
  onNode?(record: NodeRecord): void;
  /** For tests: outputs that stand in for nodes, by id, or by `workflow.id` in a sub-workflow. `{ error }` fails one. */
  mocks?: Record<string, unknown>;
  /** For tests: nodes give their samples, and nothing outside is changed. */
  dry?: boolean;
}

export interface NodeRecord {
  /** The run's id, the path to the node through loops and sub-workflows, and the node's id. */
  key: string;
  workflow: string;
  node: string;
  /** Its settings, evaluated. Absent if that failed. */
  input?: Record<string, unknown>;
  output?: unknown;
  port: string;
  error?: string;
  tries: number;
  /** Its output is a mock or a sample. */
  simulated?: boolean;
}

export type Task =
  | { kind: 'start'; trigger: string }
  | { kind: 'branch'; fork: string; index: number }
  | { kind: 'items'; loop: string; offset: number; items: unknown[] };

/** A run, or a part of one, that an engine can store and replay on its own. */
export interface Job {
  workflow: string;
  task: Task;
  /** What the keys of its effects start with. */
  key: string;
  values: Record<string, unknown>;
  now: number;
  deadline?: number;
  /** It is part of a sub-workflow, whose response goes to the node that called it. */
  called?: boolean;
}

export interface Outcome {
  now: number;
  /** The failure that ended it. */
  error?: { node: string; message: string };
  /** The last node's, or for a loop's items a list of those. */
  output?: unknown;
  response?: Pick<HttpResponse, 'status' | 'body'>;
  /** From a branch: its nodes' outputs, and the joins that it reached. */
  values?: Record<string, unknown>;
  exits?: string[];
}

export interface RunStart {
  /** Unique to the run. Every idempotency key starts with it. */
  runId: string;
  /** By default the first. */
  trigger?: string;
  input?: unknown;
  now?: number;
}

/** The text of a run's first job. */
export function firstJob(
  runtime: Pick<Runtime, 'release' | 'nodeTypes'>,
  { runId, trigger, input = {}, now = Date.now() }: RunStart,
): string {
  const workflow = runtime.release.main;
  const nodes = [...planFor(runtime, workflow).nodes.values()];
  const triggers = nodes.filter(({ type }) => type.group === 'trigger').map(({ node }) => node.id);
  const chosen = triggers.find((id) => trigger === undefined || id === trigger);
  if (!chosen) throw new Error(`"${trigger}" is not a trigger. The triggers are: ${triggers.join(', ')}.`);
  const values = { input: asJson(input, 'The input') };
  return JSON.stringify({ workflow, task: { kind: 'start', trigger: chosen }, key: runId, values, now } satisfies Job);
}

export function planFor({ release, nodeTypes }: Pick<Runtime, 'release' | 'nodeTypes'>, workflow: string): Plan {
  const pinned = own(release.workflows, workflow);
  if (!pinned) throw new Error(`The release holds no workflow "${workflow}".`);
  return planOf(pinned.document, nodeTypes);
}

/** A value as it will be after a checkpoint, so that a first run and its replay see the same. */
export function asJson(value: unknown, what: string): unknown {
  const text = JSON.stringify(value ?? null);
  if (text.length > limits.length)
    throw new Error(`${what} is over ${limits.length / 1e6} MB as JSON. Keep less of it.`);
  return JSON.parse(text);
}
