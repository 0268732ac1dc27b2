import type { ToolResult } from '@mortise/agent';

const EDIT_TOOLS = ['diff_update_page_dsl', 'diff_update_workflow', 'add_canvas_workflow_node', 'edit_tables'];

/**
 * Counts the edits that were not the repair of a refused one, and how many of them were accepted.
 * A refused plan counts as a refused edit. A conflict with a person is no fault of the model's, and is left out.
 */
export function countFirstTries(results: ToolResult[]): { edits: number; validEdits: number } {
  const tries = results.filter(
    ({ name, isError, conflict }) => !conflict && (EDIT_TOOLS.includes(name) || (name === 'submit_plan' && isError)),
  );
  const firsts = tries.filter((_, index) => !tries[index - 1]?.isError);
  return { edits: firsts.length, validEdits: firsts.filter(({ isError }) => !isError).length };
}
