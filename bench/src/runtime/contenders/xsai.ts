import { streamText } from '@xsai/stream-text';
import { type Ask, type BenchTool, jsonValidator, MODEL, MOST_STEPS, type Setup, SYSTEM_PROMPT } from './contender.ts';

type XsaiTool = NonNullable<Parameters<typeof streamText>[0]['tools']>[number];

// xsai validates nothing, so each tool checks its own arguments.
async function toTool({ name, description, json, zod, execute }: BenchTool): Promise<XsaiTool> {
  if (zod) {
    const { tool } = await import('@xsai/tool');
    return tool({ name, description, parameters: zod, strict: false, execute: (args) => execute(zod.parse(args)) });
  }
  const isValid = jsonValidator(json);
  return {
    type: 'function',
    function: { name, description, parameters: json },
    execute: async (args) => ((await isValid(args)) ? execute(args) : 'Invalid arguments.'),
  };
}

export default async function xsai(setup: Setup): Promise<Ask> {
  const tools = await Promise.all(setup.tools.map(toTool));
  return async (request, onText) => {
    const { textStream, fullStream, reasoningTextStream, steps, ...results } = streamText({
      baseURL: setup.baseUrl,
      apiKey: 'none',
      model: MODEL,
      maxSteps: MOST_STEPS,
      tools,
      messages: [
        { role: 'system', content: SYSTEM_PROMPT },
        { role: 'user', content: request },
      ],
      // The callback is its cheapest way to listen: reading `textStream` costs a promise for each delta.
      onEvent: (event) => void (event.type === 'text-delta' && onText(event.text)),
    });
    await Promise.all([steps, ...Object.values(results)]);
  };
}
