import type { AgentRuntime, AgentRuntimeConfig } from './agent-runtime.ts';

/**
 * Gives a runtime its MCP servers and skills, and answers its system prompt. This is a file of its own so that
 * a runtime with neither loads none of it. `signal` aborts when the runtime is destroyed.
 */
export async function equip(runtime: AgentRuntime, config: AgentRuntimeConfig, signal: AbortSignal): Promise<string> {
  const { toolRegistry, cardRegistry } = runtime;
  const { skillPaths, skills, mcpConfigPaths, mcpServers, systemPrompt = '' } = config;
  if (skillPaths || skills) runtime.skills = await (await import('./skills/skill-set.ts')).loadSkills(config);
  if (mcpConfigPaths || mcpServers) {
    const { loadConfig } = await import('./mcp/load-config.ts');
    runtime.mcp = await loadConfig(mcpConfigPaths, toolRegistry, cardRegistry, { ...config, signal });
  }
  return runtime.skills?.supply(toolRegistry, systemPrompt) ?? systemPrompt;
}
