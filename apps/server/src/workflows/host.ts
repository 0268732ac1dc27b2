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
  kit: Pick<Kit, 'tools' | 'mcpServers'> & { refresh?(): Promise<void> };
  /** In place of the one in `settings`. */
  vault?: SecretVault;
  /** Another machine's, which closes it. */
  sandbox?: Machine['sandbox'];
}

/** What this machine offers workflows: the sandbox, guarded HTTP, secrets, the model and tools. */
export interface Machine extends Required<Pick<WorkflowHost, 'sandbox' | 'effects'>> {
  vault: SecretVault;
  resources(): Promise<{ secret: string[]; tool: string[] }>;
  close(): Promise<unknown>;
}

/** Starts nothing yet. */
export function openMachine(surroundings: Surroundings, environment = process.env): Machine {
  const { settings, model, kit } = surroundings;
  const vault = surroundings.vault ?? new SecretVault(settings, environment.MORTISE_SECRETS_KEY);
  const http = new GuardedHttp(vault, { allow: allowedPrivateIn(environment) });

  async function tools(): Promise<Tool[]> {
    await kit.refresh?.();
    await kit.mcpServers.ready();
    const toolRegistry = new ToolRegistry();
    kit.mcpServers.registerIn({ toolRegistry, cardRegistry: new CardRegistry() });
    return [...kit.tools, ...toolRegistry.list().flatMap(({ tool }) => (tool.mcpServer ? tool : []))];
  }

  const own = new QuickJsSandbox();
  return {
    vault,
    sandbox: surroundings.sandbox ?? own,
    effects: { model, tools, http: (request, call) => http.send(request, call) },
    resources: async () => ({ secret: await vault.names(), tool: (await tools()).map(({ name }) => name) }),
    close: () => Promise.all([own.close(), http.close()]),
  };
}

export function allowedPrivateIn(environment: NodeJS.ProcessEnv): string[] {
  return environment.MORTISE_ALLOW_PRIVATE?.match(/[^\s,]+/g) ?? [];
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
