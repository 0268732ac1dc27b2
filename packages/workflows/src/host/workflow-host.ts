import type { DocumentHost } from '@mortise/agent/documents';
import type { RunLogs } from '../agent/run-log.ts';
import type { WorkflowOperation } from '../document/editor.ts';
import type { WorkflowCatalog } from '../document/host.ts';
import type { Workflow } from '../document/workflow.ts';
import type { Effects, Sandbox } from '../run/effects.ts';

/** Where workflows live, and what they may be built from. The tools and the rules know nothing else of a platform. */
export interface WorkflowHost extends DocumentHost<Workflow, WorkflowOperation>, WorkflowCatalog {
  /** The ids of the nodes that the person has selected. A run's `context.selection` overrides it. */
  selection?(id: string): string[] | Promise<string[]>;
  /** Without one, the agent edits and validates, and has no tools to run anything. */
  sandbox?: Sandbox;
  /** What a test run may use. */
  effects?: Effects;
  /** By default the last test runs are kept in memory. */
  runs?: RunLogs;
}
