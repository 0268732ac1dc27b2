import { AgentRuntime, type JsonSchema, type Tool } from '@mortise/agent';
import { isRecord, mapValues, toList } from '@mortise/agent/documents';
import type { Setting } from '../definition/setting.ts';
import { type Effects, need } from '../run/effects.ts';

/** What the llm and agent nodes share. */
export interface ModelTask {
  prompt: string;
  system?: string;
  schema?: JsonSchema;
}

export const modelSettings: Record<keyof ModelTask, Setting> = {
  prompt: { type: 'text', required: true },
  system: { type: 'text' },
  schema: { type: 'object', fixed: true, hint: 'the JSON Schema of an object' },
};

const ANSWER_TOOL = 'give_answer';

/** Data comes as the arguments of a tool, which every provider supports, and which the runtime validates and has mended. */
export async function askModel(
  effects: Effects,
  task: ModelTask,
  tools: Tool[],
  signal: AbortSignal,
): Promise<unknown> {
  const { prompt, system, schema } = task;
  let answer: unknown;
  const answerTool: Tool | undefined = schema && {
    name: ANSWER_TOOL,
    description: 'Give your final answer.',
    inputSchema: schema,
    callback(args: unknown): string {
      answer = args;
      runtime.cancel();
      return 'Received.';
    },
  };
  const runtime = new AgentRuntime({
    model: need(effects, 'model'),
    systemPrompt: [system, schema && `Answer by calling ${ANSWER_TOOL}.`].filter(Boolean).join('\n\n'),
    tools: [...tools.map((tool) => ({ ...tool, unlisted: false })), ...(answerTool ? [answerTool] : [])],
    builtinTools: false,
  });

  let result = await runtime.run(prompt, [], { signal });
  if (schema && result.status === 'completed' && answer === undefined) {
    result = await runtime.run(`Give that answer by calling ${ANSWER_TOOL}.`, result.messages, { signal });
  }
  if (answer !== undefined) return answer;
  if (result.status === 'waiting') {
    throw new Error(`${result.waitingFor.call.name} needs a person. Call it from a tool node, after an approval.`);
  }
  if (schema) throw new Error('The model gave no answer that fits the schema. Simplify it, or add retries.');
  if (result.truncated) throw new Error("The model's output limit cut its answer short. Ask for less.");
  return { text: result.text };
}

export function checkSchema({ schema }: ModelTask): string | undefined {
  if (!schema || (schema.type === 'object' && isRecord(schema.properties))) return undefined;
  return '"schema" must describe an object, such as {"type":"object","properties":{"urgent":{"type":"boolean"}},"required":["urgent"]}.';
}

export function sampleAnswer({ schema }: ModelTask): unknown {
  return schema ? sampleOf(schema) : { text: 'sample' };
}

function sampleOf(schema: unknown): unknown {
  if (!isRecord(schema)) return null;
  if (Array.isArray(schema.enum)) return schema.enum[0];
  switch (toList(schema.type)[0]) {
    case 'object':
      return mapValues(isRecord(schema.properties) ? schema.properties : {}, sampleOf);
    case 'array':
      return [sampleOf(schema.items)];
    case 'string':
      return 'sample';
    case 'number':
    case 'integer':
      return schema.minimum ?? 1;
    case 'boolean':
      return true;
    default:
      return null;
  }
}
