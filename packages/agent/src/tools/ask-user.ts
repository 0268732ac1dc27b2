import type { Tool, ToolOutput } from './tool.ts';

/** Add it to `tools` to let the model ask a question in the middle of a job, and go on with the answer. */
export const askUser: Tool<{ question: string; options?: string[] }> = {
  name: 'ask_user',
  description: 'Ask the user something that you need in order to go on and cannot decide yourself.',
  inputSchema: {
    type: 'object',
    properties: { question: { type: 'string', minLength: 1 }, options: { type: 'array', items: { type: 'string' } } },
    required: ['question'],
  },
  annotations: { readOnlyHint: true },
  callback: ({ question, options }): ToolOutput => ({
    content: [],
    _meta: { mortise: { ask: { text: question, options } } },
  }),
};
