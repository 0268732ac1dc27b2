import { CardRegistry, type Model, type Tool, ToolRegistry } from '@mortise/agent';
import type { WorkflowHost } from '@mortise/workflows';
import type { Kit } from '../agent/equipment.ts';
import type { Settings } from '../data-folder/settings.ts';
import { GuardedHttp } from './http/guarded-http.ts';
import { QuickJsSandbox } from './sandbox/sandbox.ts';
import { SecretVault } from './secrets/vault.ts';

interface Surroundings {
  settings: Settings;
  model?: Model;
  kit: Pick<Kit, 'tools' | 'mcpServers'>;
}

/** What this machine offers workflows: the sandbox, guarded HTTP, secrets, the model and tools. */
export interface Machine extends Required<Pick<WorkflowHost, 'sandbox' | 'effects'>> {
  vault: SecretVault;
  resources(): Promise<{ secret: string[]; tool: string[] }>;
  close(): Promise<unknown>;
}

/** Starts nothing yet. */
export function openMachine({ settings, model, kit }: Surroundings, environment = process.env): Machine {
  const vault = new SecretVault(settings, environment.MORTISE_SECRETS_KEY);
  const http = new GuardedHttp(vault, { allow: environment.MORTISE_ALLOW_PRIVATE?.match(/[^\s,]+/g) ?? [] });

  async function tools(): Promise<Tool[]> {
    await kit.mcpServers.ready();
    const toolRegistry = new ToolRegistry();
    kit.mcpServers.registerIn({ toolRegistry, cardRegistry: new CardRegistry() });
    return [...kit.tools, ...toolRegistry.list().flatMap(({ tool }) => (tool.mcpServer ? tool : []))];
  }

  const sandbox = new QuickJsSandbox();
  return {
    vault,
    sandbox,
    effects: { model, tools, http: (request, call) => http.send(request, call) },
    resources: async () => ({ secret: await vault.names(), tool: (await tools()).map(({ name }) => name) }),
    close: () => Promise.all([sandbox.close(), http.close()]),
  };
}

/** A store's workflows on this machine. */
export function workflowHost(store: WorkflowHost, surroundings: Surroundings): WorkflowHost {
  const { sandbox, effects, resources } = openMachine(surroundings);
  return {
    ...{ sandbox, effects, resources, nodeTypes: store.nodeTypes },
    read: (id) => store.read(id),
    commitsAfter: (id, revision) => store.commitsAfter(id, revision),
    append: (id, commit, workflow) => store.append(id, commit, workflow),
    watch: (id, listener) => store.watch(id, listener),
  };
}
