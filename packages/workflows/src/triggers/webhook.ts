import type { NodeType } from '../definition/node-type.ts';

export const webhook: NodeType<{ method: string }, unknown> = {
  type: 'webhook',
  title: 'Webhook',
  description: 'Starts at an HTTP request, which a respond node can answer.',
  group: 'trigger',
  settings: {
    method: { type: 'text', options: ['POST', 'GET', 'PUT', 'PATCH', 'DELETE'], default: 'POST', fixed: true },
  },
  output: '{body, query, headers}',
  run: (_settings, { input }) => input,
};
