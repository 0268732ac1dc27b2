import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { jsonSchema, stepCountIs, streamText, type Tool } from 'ai';
import { type Ask, type BenchTool, jsonValidator, MODEL, MOST_STEPS, type Setup, SYSTEM_PROMPT } from './contender.ts';

function toTool({ description, json, zod, execute }: BenchTool): Tool {
  const isValid = jsonValidator(json);
  const checked = jsonSchema(json, {
    validate: async (value) =>
      (await isValid(value)) ? { success: true, value } : { success: false, error: new Error('Invalid arguments.') },
  });
  return { description, inputSchema: zod ?? checked, execute } as Tool;
}

export default async function aiSdk(setup: Setup): Promise<Ask> {
  const model = createOpenAICompatible({ name: 'bench', baseURL: setup.baseUrl, apiKey: 'none' })(MODEL);
  const tools = Object.fromEntries(setup.tools.map((tool) => [tool.name, toTool(tool)]));
  return async (prompt, onText) => {
    const errors: unknown[] = [];
    const { textStream } = streamText({
      model,
      tools,
      prompt,
      instructions: SYSTEM_PROMPT,
      stopWhen: stepCountIs(MOST_STEPS),
      onError: ({ error }) => void errors.push(error),
    });
    for await (const text of textStream) onText(text);
    if (errors.length > 0) throw errors[0];
  };
}
