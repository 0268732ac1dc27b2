import type { NodeType } from '../definition/node-type.ts';
import { askModel, checkSchema, type ModelTask, modelSettings, sampleAnswer } from './model-task.ts';
import { findTool } from './tool.ts';

export const agent: NodeType<ModelTask & { tools: string[] }, unknown> = {
  type: 'agent',
  title: 'Agent',
  description: 'Lets the model work with the listed tools and no others. It fails if it calls one that needs approval.',
  group: 'action',
  timeout: 600,
  settings: { ...modelSettings, tools: { type: 'texts', required: true, names: 'tool' } },
  output: 'as llm',
  check: checkSchema,
  sample: sampleAnswer,
  run: (task, { effect }) =>
    effect(async (effects, { signal }) => {
      const tools = await Promise.all(task.tools.map((name) => findTool(effects, name)));
      return askModel(effects, task, tools, signal);
    }),
};
