import type { JsonSchema, ToolContext } from '@mortise/agent';
import { type Arguments, optionalText } from '@mortise/agent/documents';
import type { WorkflowStore } from '../document/host.ts';
import type { Effects, Sandbox } from '../run/effects.ts';
import type { RunLogs } from './run-log.ts';

export const READ_TOOL = 'get_canvas_workflow_schema';
export const EDIT_TOOL = 'diff_update_workflow';
export const ADD_TOOL = 'add_canvas_workflow_node';
export const TYPES_TOOL = 'get_workflow_node_types';
export const TEST_TOOL = 'test_workflow';
export const LIVE_TOOL = 'test_workflow_live';
export const RUN_TOOL = 'get_workflow_run';

/** Where workflows live, what they may be built from, and what a test run may use. */
export interface WorkflowHost extends WorkflowStore {
  sandbox: Sandbox;
  effects: Effects;
  /** By default the last test runs are kept in memory. */
  runs?: RunLogs;
}

export const text: JsonSchema = { type: 'string' };
export const object: JsonSchema = { type: 'object' };

export function workflowIdOf(args: Arguments, { context }: ToolContext): string {
  const id = optionalText(args.workflowId) ?? optionalText(context.workflowId);
  if (id === undefined) throw new Error('No workflow is open. Pass workflowId.');
  return id;
}
