import type { NodeType } from '../definition/node-type.ts';

export const set: NodeType<{ values: object }, object> = {
  type: 'set',
  title: 'Set values',
  description: 'Names values for later nodes.',
  group: 'logic',
  settings: { values: { type: 'object', required: true } },
  output: 'those values',
  run: ({ values }) => values,
};
