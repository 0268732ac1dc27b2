import type { NodeType } from '../definition/node-type.ts';

export const respond: NodeType<{ status: number; body: unknown }, unknown> = {
  type: 'respond',
  title: 'Respond',
  description: 'Answers the webhook, page or workflow that started the run, which goes on. The first answer counts.',
  group: 'action',
  settings: { body: { type: 'json', required: true }, status: { type: 'number', default: 200, min: 200, max: 599 } },
  output: 'the body',
  async run({ status, body }, context) {
    await context.respond({ status, body });
    return body;
  },
};
