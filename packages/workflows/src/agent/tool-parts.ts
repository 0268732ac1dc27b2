import type { JsonSchema, ToolContext } from '@mortise/agent';
import { type Arguments, optionalText } from '@mortise/agent/documents';

export const READ_TOOL = 'get_canvas_workflow_schema';
export const EDIT_TOOL = 'diff_update_workflow';
export const ADD_TOOL = 'add_canvas_workflow_node';
export const TYPES_TOOL = 'get_workflow_node_types';
export const TEST_TOOL = 'test_workflow';
export const LIVE_TOOL = 'test_workflow_live';
export const RUN_TOOL = 'get_workflow_run';

export const text: JsonSchema = { type: 'string' };
export const object: JsonSchema = { type: 'object' };

export function workflowIdOf(args: Arguments, { context }: ToolContext): string {
  const id = optionalText(args.workflowId) ?? optionalText(context.workflowId);
  if (id === undefined) throw new Error('No workflow is open. Pass workflowId.');
  return id;
}
