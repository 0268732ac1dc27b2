/** A user's tool in TypeScript, which also logs and leaves a timer running. */
export const myToolSource = `import { z } from 'zod';
export const MyTool = {
  name: 'my_tool', title: '我的工具', description: '工具描述',
  inputSchema: z.object({ param1: z.string().describe('参数1说明') }).shape,
  annotations: { readOnlyHint: false, destructiveHint: false },
  callback: async (args: any) => {
    console.log('noise');
    setInterval(() => {}, 1000);
    return { content: [{ type: 'text', text: { status: 'success', data: args.param1.toUpperCase() } }] };
  },
};`;
