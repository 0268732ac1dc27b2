import { Agent, type AgentTool } from '@earendil-works/pi-agent-core';
import type { Model } from '@earendil-works/pi-ai';
import { streamSimple } from '@earendil-works/pi-ai/api/openai-completions';
import { type Ask, MODEL, type Setup, SYSTEM_PROMPT } from './contender.ts';

export default async function pi(setup: Setup): Promise<Ask> {
  const model: Model<'openai-completions'> = {
    id: MODEL,
    name: MODEL,
    api: 'openai-completions',
    provider: 'bench',
    baseUrl: setup.baseUrl,
    reasoning: false,
    input: ['text'],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextWindow: 128_000,
    maxTokens: 64_000,
  };
  // pi takes no zod schema, and validates against the JSON Schema itself.
  const tools = setup.tools.map(
    ({ name, description, json, execute }): AgentTool => ({
      name,
      label: name,
      description,
      parameters: json,
      execute: async (_id, args) => ({ content: [{ type: 'text', text: execute(args) }], details: {} }),
    }),
  );
  return async (request, onText) => {
    const agent = new Agent({
      initialState: { systemPrompt: SYSTEM_PROMPT, model, tools },
      streamFn: (_model, context, options) => streamSimple(model, context, { ...options, apiKey: 'none' }),
    });
    agent.subscribe((event) => {
      const update = event.type === 'message_update' ? event.assistantMessageEvent : undefined;
      if (update?.type === 'text_delta') onText(update.delta);
    });
    await agent.prompt(request);
    if (agent.state.errorMessage) throw new Error(agent.state.errorMessage);
  };
}
