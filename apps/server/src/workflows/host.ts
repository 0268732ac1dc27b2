import { CardRegistry, type Model, type Tool, ToolRegistry } from '@mortise/agent';
import type { WorkflowHost, WorkflowStore } from '@mortise/workflows';
import type { Kit } from '../agent/equipment.ts';
import { GuardedHttp } from './http/guarded-http.ts';
import { QuickJsSandbox } from './sandbox/sandbox.ts';
import { SecretVault } from './secrets/vault.ts';

interface Surroundings {
  /** The data folder. */
  folder: string;
  model: Model;
  kit: Kit;
}

/** A store's workflows with what this machine offers them: the sandbox, guarded HTTP, secrets, the model and tools. */
export function workflowHost(store: WorkflowStore, { folder, model, kit }: Surroundings): WorkflowHost {
  const vault = new SecretVault(folder, process.env.MORTISE_SECRETS_KEY);
  const http = new GuardedHttp(vault, { allow: process.env.MORTISE_ALLOW_PRIVATE?.match(/[^\s,]+/g) ?? [] });

  async function tools(): Promise<Tool[]> {
    await kit.mcpServers.ready();
    const toolRegistry = new ToolRegistry();
    kit.mcpServers.registerIn({ toolRegistry, cardRegistry: new CardRegistry() });
    return [...kit.tools, ...toolRegistry.list().flatMap(({ tool }) => (tool.mcpServer ? tool : []))];
  }

  return {
    nodeTypes: store.nodeTypes,
    read: (id) => store.read(id),
    commitsAfter: (id, revision) => store.commitsAfter(id, revision),
    append: (id, commit, workflow) => store.append(id, commit, workflow),
    resources: async () => ({ secret: await vault.names(), tool: (await tools()).map(({ name }) => name) }),
    sandbox: new QuickJsSandbox(),
    effects: { model, tools, http: (request, call) => http.send(request, call) },
  };
}
