import type { JsonSchema } from '@mortise/agent';
import type { NodeType } from '../definition/node-type.ts';
import { askModel, checkSchema, modelSettings, sampleAnswer } from './model-task.ts';

export const llm: NodeType<{ prompt: string; system?: string; schema?: JsonSchema }, unknown> = {
  type: 'llm',
  title: 'Language model',
  description: 'Asks the model, for text or for data that fits a schema.',
  group: 'action',
  timeout: 120,
  settings: modelSettings,
  output: '{text}, or what schema describes',
  check: checkSchema,
  sample: sampleAnswer,
  run: (task, { effect }) => effect((effects, { signal }) => askModel(effects, task, [], signal)),
};
