import { type Tool, ToolExecutor, ToolRegistry } from '@mortise/agent';
import { offer } from '@mortise/agent/documents';
import type { NodeType } from '../definition/node-type.ts';
import { type Effects, need } from '../run/effects.ts';

export async function findTool(effects: Effects, name: string): Promise<Tool> {
  const tools = await need(effects, 'tools')();
  const found = tools.find((candidate) => candidate.name === name);
  if (found) return found;
  throw new Error(
    `There is no tool "${name}". ${offer(
      name,
      tools.map((known) => known.name),
    )}`,
  );
}

export const tool: NodeType<{ tool: string; args: object }, { text: string; data: unknown }> = {
  type: 'tool',
  title: 'MCP tool',
  description: "Calls a tool of an MCP server, or one of the host's. data is its structured result, if it has one.",
  group: 'action',
  timeout: 120,
  settings: { tool: { type: 'text', required: true, names: 'tool' }, args: { type: 'object', default: {} } },
  output: '{text, data}',
  sample: () => ({ text: 'sample', data: {} }),
  async rehearse({ tool: name, args }, { tools }) {
    // One that is missing stops activation, and not a dry run.
    const found = (await tools?.())?.find((candidate) => candidate.name === name);
    if (!found) return;
    const registry = new ToolRegistry();
    registry.register(found);
    const checked = await registry.check(name, args);
    if (!checked.tool) throw new Error(checked.problem);
  },
  run: (settings, { effect }) =>
    effect(async (effects, { key, signal }) => {
      const registry = new ToolRegistry();
      // A person approved this call by activating the workflow, and the node's timeout is the one that counts.
      registry.register({ ...(await findTool(effects, settings.tool)), needsApproval: false, timeoutMs: Infinity });
      const call = { id: key, name: settings.tool, arguments: JSON.stringify(settings.args) };
      const [result] = await new ToolExecutor(registry).execute([call], { signal });
      if (!result || result.isError) throw new Error(result?.text);
      return { text: result.text, data: result.structuredContent ?? null };
    }),
};
