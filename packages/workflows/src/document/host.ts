import type { DocumentStore } from '@mortise/agent/documents';
import type { NodeType } from '../definition/node-type.ts';
import type { WorkflowOperation } from './editor.ts';
import type { Workflow } from './workflow.ts';

/** Things outside the graph that a setting can name. */
export type Resource = 'secret' | 'table' | 'tool' | 'workflow' | 'page';

/** The names that exist. Those of a kind that is left out are not checked. */
export interface Resources extends Partial<Record<Resource, readonly string[]>> {
  /** By table. */
  fields?: Record<string, readonly string[]>;
}

/** What a workflow may be built from. */
export interface WorkflowCatalog {
  /** `builtinNodeTypes`, and any of the host's own. */
  nodeTypes: readonly NodeType[];
  resources?(): Promise<Resources>;
}

export interface WorkflowStore extends DocumentStore<Workflow, WorkflowOperation>, WorkflowCatalog {}
