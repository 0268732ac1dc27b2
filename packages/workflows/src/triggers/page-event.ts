import type { NodeType } from '../definition/node-type.ts';

export const pageEvent: NodeType<{ page: string }, unknown> = {
  type: 'page_event',
  title: 'Page event',
  description: 'Starts when that page submits a form to this workflow, or its code runs it.',
  group: 'trigger',
  settings: { page: { type: 'text', required: true, names: 'page' } },
  output: "a form's values",
  run: (_settings, { input }) => input,
};
