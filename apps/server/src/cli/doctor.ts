import { CardRegistry, messageOf, ToolRegistry } from '@mortise/agent';
import { readMcpConfig } from '@mortise/agent/mcp';
import { openSettings } from '../data-folder/settings.ts';
import { loadChoice, NO_MODEL } from '../model/choice.ts';
import { testConnection } from '../model/open-model.ts';
import { cardProblems } from './card-problems.ts';
import type { AgentOptions } from './command-line.ts';
import { equip } from './equip.ts';
import { printable } from './printable.ts';
import { stopSignal } from './stop-signal.ts';

export async function doctor(options: AgentOptions): Promise<number> {
  let healthy = true;
  const say = (mark: '✓' | '✗' | '·', text: string): void => {
    healthy &&= mark !== '✗';
    console.log(printable(`${mark} ${text.replaceAll('\n', '\n  ')}`));
  };
  const equipment = await equip(options, (problem) => say('✗', problem));
  stopSignal().addEventListener('abort', () => equipment.close().then(() => process.exit(1)));
  try {
    await tryModel(equipment.folder).then(
      (outcome) => say(...outcome),
      (error) => say('✗', `Model: ${messageOf(error)}`),
    );
    const { tools, skills, mcpServers } = await equipment.kit();
    for (const { name, transport, status, protocolVersion, tools } of (await mcpServers.ready()).servers) {
      // One that failed has been reported, with its cause.
      if (status === 'disabled') say('·', `MCP server "${name}" is disabled.`);
      if (status === 'connected')
        say('✓', `MCP server "${name}": ${transport}, ${protocolVersion}, tools: ${tools.length}`);
    }
    // Only a registry can tell that a card's tool is missing.
    const toolRegistry = new ToolRegistry();
    for (const tool of tools) toolRegistry.register(tool);
    mcpServers.registerIn({ toolRegistry, cardRegistry: new CardRegistry() });
    const config = await readMcpConfig({ mcpConfigPaths: await equipment.mcpFiles() });
    for (const { message } of await cardProblems(config)) say('✗', message);
    if (skills.list.length > 0) say('✓', `Skills: ${skills.list.map(({ name }) => name).join(', ')}`);
    if (tools.length > 0) say('✓', `Your tools: ${tools.map(({ name }) => name).join(', ')}`);
  } finally {
    await equipment.close();
  }
  return healthy ? 0 : 1;
}

async function tryModel(folder: string): Promise<['✓' | '·', string]> {
  const choice = await loadChoice(await openSettings(folder), process.env);
  if (!choice) throw new Error(NO_MODEL);
  if (choice.kind === 'local') return ['·', `Model: ${choice.model} runs locally, and was not loaded.`];
  const outcome = await testConnection(choice);
  if (!outcome.ok) throw new Error(outcome.error.message);
  return ['✓', `Model: ${choice.model} answers at ${new URL(choice.baseUrl).origin}`];
}
