export interface WorkflowNode {
  /** Also the name under which later nodes' expressions find its output. */
  id: string;
  type: string;
  /** What people call it. */
  name?: string;
  settings?: Record<string, unknown>;
  /** By port, the nodes that follow. An empty list ends the path on purpose; an absent port is unwired. */
  next?: Record<string, string[]>;
  /** Tries after the first. */
  retries?: number;
  /** Seconds for each try. */
  timeout?: number;
  /** Where a person put it on the canvas. */
  position?: { x: number; y: number };
}

/** Immutable: an edit shares every untouched node with the workflow before it. */
export interface Workflow {
  nodes: WorkflowNode[];
}

/** Every node but a trigger has this port, and takes it when its last try fails. */
export const ERROR_PORT = 'error';
/** The port of a node that has only one. */
export const OUT_PORT = 'out';

/** Input past one of these is refused. */
export const limits = {
  nodes: 1_000,
  /** Operations in a batch. */
  operations: 2_000,
  /** Levels of arrays and objects in a file or a batch. */
  jsonDepth: 100,
  /** Characters in a workflow file, and in the JSON of a run's input or a node's output. */
  length: 10_000_000,
  retries: 10,
  /** Items in one loop. */
  items: 100_000,
  /** Checkpoints that one job may need. Engines allow 1,000. */
  steps: 900,
} as const;

export function emptyWorkflow(): Workflow {
  return { nodes: [] };
}

export function wiresOf(node: WorkflowNode): { port: string; to: string }[] {
  return Object.entries(node.next ?? {}).flatMap(([port, targets]) => targets.map((to) => ({ port, to })));
}
