import type { NodeType } from '../definition/node-type.ts';

export const manual: NodeType<Record<never, never>, unknown> = {
  type: 'manual',
  title: 'Manual',
  description: 'Starts when a person runs the workflow, or another workflow calls it.',
  group: 'trigger',
  settings: {},
  output: 'the input',
  run: (_settings, { input }) => input,
};
