import type { Tool } from '../tool.ts';

export const calculator: Tool<{ expression: string }> = {
  name: 'calculate',
  description:
    'Exact decimal arithmetic: + - * / ^ % mod, pi, e, sqrt abs round floor ceil min max ln log exp sin cos tan.',
  inputSchema: { type: 'object', properties: { expression: { type: 'string' } }, required: ['expression'] },
  annotations: { readOnlyHint: true },
  callback: async ({ expression }): Promise<string> => (await import('./arithmetic.ts')).evaluate(expression),
};
