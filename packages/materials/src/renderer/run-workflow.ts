import type { DataBridge, WorkflowCall } from '@mortise/pages';

/** The input goes as JSON, so it is the same in every host. */
export async function runWorkflow(bridge: DataBridge | undefined, call: WorkflowCall): Promise<unknown> {
  if (!bridge?.runWorkflow)
    throw new Error(`This page is shown without its workflows, so "${call.workflow}" did not run.`);
  return bridge.runWorkflow(JSON.parse(JSON.stringify(call)));
}
