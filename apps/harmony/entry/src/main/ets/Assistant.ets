import type { common } from '@kit.AbilityKit';
import { AgentRuntime, askUser, ChatSession } from 'agent_runtime';
import { ModelStore } from './settings/ModelStore';
import { splitBillCard, splitBillTool } from './tools/splitBill';

/** The app's agent, its one conversation and its settings. */
export class Assistant {
  readonly store: ModelStore;
  readonly runtime: AgentRuntime;
  readonly session: ChatSession;

  constructor(context: common.Context) {
    this.store = new ModelStore(context);
    this.runtime = new AgentRuntime({
      systemPrompt: 'You are an assistant on a HarmonyOS device. Answer briefly, in the language of the user.',
      tools: [splitBillTool(context), askUser],
      mcpConfigPaths: ['mcp.json'],
      skillPaths: ['skills'],
      planning: true,
    });
    this.runtime.setContext(context);
    this.runtime.cardRegistry.register(splitBillCard(context));
    this.applySettings();
    this.session = new ChatSession(this.runtime, 'main');
  }

  applySettings(): void {
    this.runtime.useModel(this.store.load());
  }

  hasModel(): boolean {
    return this.store.load().baseUrl !== '';
  }
}
