import type { NodeType } from '../definition/node-type.ts';

export const condition: NodeType<{ if: boolean }, { result: boolean }> = {
  type: 'condition',
  title: 'Condition',
  description: 'Takes one of two paths.',
  group: 'logic',
  settings: { if: { type: 'boolean', required: true, hint: 'such as "{{input.amount > 1000}}"' } },
  output: '{result}',
  ports: () => ['true', 'false'],
  route: ({ result }) => (result ? 'true' : 'false'),
  run: (settings) => ({ result: settings.if }),
};
