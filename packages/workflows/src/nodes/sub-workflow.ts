import type { NodeType } from '../definition/node-type.ts';

export const subWorkflow: NodeType<{ workflow: string; input: unknown }, unknown> = {
  type: 'sub_workflow',
  title: 'Sub-workflow',
  description: 'Runs another workflow from its manual trigger, and waits for it.',
  group: 'action',
  settings: { workflow: { type: 'text', required: true, names: 'workflow' }, input: { type: 'json', default: {} } },
  output: 'its response or last output',
  run: ({ workflow, input }, { runWorkflow }) => runWorkflow(workflow, input),
};
