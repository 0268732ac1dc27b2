import type { NodeType } from '../definition/node-type.ts';

export const code: NodeType<{ code: string }, unknown> = {
  type: 'code',
  title: 'Code',
  description:
    'Runs JavaScript that sees input and earlier nodes as variables. It has no network, imports, await or Intl.',
  group: 'logic',
  settings: { code: { type: 'code', required: true, hint: "a function's body" } },
  output: 'what it returns',
  async run(settings, { execute }) {
    const output = await execute(settings.code);
    if (output === undefined) throw new Error('The code returned nothing. End it with a return.');
    return output;
  },
};
