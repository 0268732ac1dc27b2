import { appendFile } from 'node:fs/promises';
import { builtinNodeTypes } from '@mortise/workflows';

/** @type {import('@mortise/workflows').NodeType<{ file: string, text: string }, { key: string }>} */
const audit = {
  type: 'audit',
  title: 'Audit trail',
  description: 'Adds a line to the audit trail.',
  group: 'action',
  settings: {
    file: { type: 'text', default: 'audit.jsonl', options: ['audit.jsonl', 'finance.jsonl'], fixed: true },
    text: { type: 'text', required: true },
  },
  output: '{key}',
  sample: () => ({ key: 'sample' }),
  run: ({ file, text }, { effect }) =>
    effect(async (_effects, { key }) => {
      // A crash can repeat an effect. Its key stays the same, so a reader can drop the second line.
      await appendFile(file, `${JSON.stringify({ key, text })}\n`);
      return { key };
    }),
};

export const nodeTypes = [...builtinNodeTypes, audit];
