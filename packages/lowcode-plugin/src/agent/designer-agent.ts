import {
  type AgentEvent,
  type AgentMessage,
  type AgentRunCallbacks,
  AgentRuntime,
  type AgentRuntimeConfig,
  type Answer,
  type RunResult,
  type RunState,
} from '@mortise/agent';
import type { ChatRequest, ConversationRuntime } from '@mortise/chat/conversation';
import { type Catalog, pageAgent } from '@mortise/pages';
import type { Designer } from './designer.ts';
import { LiveDraft } from './live-draft.ts';

/** `systemPrompt` and `tools` are added to those for pages. */
export type DesignerAgentConfig = Omit<AgentRuntimeConfig, 'apiKey' | 'openWith' | 'examples'>;

/** The agent for a designer in a browser. Each turn is about the page that was open when it began. */
export class DesignerAgent implements ConversationRuntime {
  private readonly designer: Designer;
  private readonly config: DesignerAgentConfig;
  private current: { runtime: AgentRuntime; catalog: Catalog } | undefined;

  constructor(designer: Designer, config: DesignerAgentConfig) {
    if ('apiKey' in config) {
      throw new Error('Anyone who opens the designer could read apiKey. Set baseUrl to a proxy of yours that adds it.');
    }
    this.designer = designer;
    this.config = config;
  }

  get mcp(): AgentRuntime['mcp'] {
    return this.runtime().mcp;
  }

  initialize(): Promise<void> {
    return this.runtime().initialize();
  }

  handleCardEvent(event: string): string {
    return this.runtime().handleCardEvent(event);
  }

  async run(
    request: string | ChatRequest,
    history: readonly AgentMessage[] = [],
    callbacks: AgentRunCallbacks = {},
  ): Promise<RunResult> {
    const pageId = this.designer.openPageId();
    if (pageId === undefined) throw new Error('No page is open in the designer. Open one first.');
    const context = { ...callbacks.context, pageId };
    return this.drafting(pageId, { ...callbacks, context }, (own) => this.runtime().run(request, history, own));
  }

  resume(state: RunState, answer: Answer, callbacks: AgentRunCallbacks = {}): Promise<RunResult> {
    return this.drafting(String(state.context.pageId), callbacks, (own) => this.runtime().resume(state, answer, own));
  }

  /** Stops every run, and closes any MCP connections. */
  async destroy(): Promise<void> {
    await this.current?.runtime.destroy();
  }

  /** The prompt lists the materials, and a designer may load more at any time. */
  private runtime(): AgentRuntime {
    const { catalog } = this.designer;
    if (this.current?.catalog === catalog) return this.current.runtime;
    void this.current?.runtime.destroy();
    const { systemPrompt, tools = [], ...config } = this.config;
    const agent = pageAgent(this.designer);
    const runtime = new AgentRuntime({
      planning: true,
      builtinTools: false,
      ...config,
      ...agent,
      tools: [...agent.tools, ...tools],
      systemPrompt: [agent.systemPrompt, systemPrompt].filter(Boolean).join('\n\n'),
    });
    this.current = { runtime, catalog };
    return runtime;
  }

  private async drafting(
    pageId: string,
    callbacks: AgentRunCallbacks,
    start: (callbacks: AgentRunCallbacks) => Promise<RunResult>,
  ): Promise<RunResult> {
    const draft = new LiveDraft(this.designer, pageId);
    const onEvent = (event: AgentEvent): void => {
      draft.accept(event);
      callbacks.onEvent?.(event);
    };
    try {
      return await start({ ...callbacks, onEvent });
    } finally {
      draft.end();
    }
  }
}
