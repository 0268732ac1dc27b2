import type { NodeType } from '../definition/node-type.ts';
import { ERROR_PORT } from '../document/workflow.ts';

const DEFAULT_PORT = 'default';

export const switchNode: NodeType<{ value: string; cases: string[] }, { case: string }> = {
  type: 'switch',
  title: 'Switch',
  description: 'Takes the port of the case that equals the value, as text, or else default.',
  group: 'logic',
  settings: {
    value: { type: 'text', required: true },
    cases: { type: 'texts', required: true, fixed: true, hint: 'each is a port' },
  },
  output: '{case}',
  ports: ({ cases = [] }) => [...cases, DEFAULT_PORT],
  route: (output, { cases }) => (cases.includes(output.case) ? output.case : DEFAULT_PORT),
  check({ cases }) {
    const ports = [...cases, DEFAULT_PORT, ERROR_PORT];
    if (new Set(ports).size === ports.length) return undefined;
    return `"cases" must differ from each other, and from ${DEFAULT_PORT} and ${ERROR_PORT}. Map the value to another name.`;
  },
  run: ({ value, cases }) => ({ case: cases.includes(value) ? value : DEFAULT_PORT }),
};
