import type { NodeType } from '../definition/node-type.ts';
import { limits } from '../document/workflow.ts';
import { EACH_PORT } from '../graph/plan.ts';

export const loop: NodeType<{ items: unknown[] }, { results: unknown[] | null }> = {
  type: 'loop',
  title: 'Loop',
  description:
    'Runs what each leads to for one item after another, then takes done. The body is not wired back. results has the last output of each pass, and a pass that fails ends the loop.',
  group: 'logic',
  structure: 'loop',
  steps: 1,
  settings: { items: { type: 'list', required: true } },
  output: '{item, index} after each, {results} after done',
  ports: () => [EACH_PORT, 'done'],
  route: () => 'done',
  async run({ items }, { forEach }) {
    if (items.length > limits.items)
      throw new Error(`A loop takes ${limits.items} items at most, not ${items.length}.`);
    return { results: await forEach(items) };
  },
};
