import { type AgentRunCallbacks, AgentRuntime } from '@mortise/agent';
import { type Ask, MODEL, MOST_STEPS, type Setup, SYSTEM_PROMPT } from './contender.ts';

export default async function mortise({ baseUrl, tools }: Setup, callbacks?: AgentRunCallbacks): Promise<Ask> {
  const runtime = new AgentRuntime({
    baseUrl,
    apiKey: 'none',
    model: MODEL,
    systemPrompt: SYSTEM_PROMPT,
    maxIterations: MOST_STEPS,
    builtinTools: false,
    // The peers never compact, and the longest arguments here would not fit the default window.
    contextTokens: 4_000_000,
    tools: tools.map(({ name, description, json, zod, execute }) => ({
      name,
      description,
      inputSchema: zod ?? json,
      callback: execute,
    })),
  });
  await runtime.initialize();
  return async (request, onTextDelta) => {
    await runtime.run(request, [], { ...callbacks, onTextDelta });
  };
}
