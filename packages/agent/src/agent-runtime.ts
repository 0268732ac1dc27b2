import { platform } from '#platform';
import type { CardRegistryEntry } from './cards/card.ts';
import { CardRegistry } from './cards/card-registry.ts';
import { CardRenderer } from './cards/card-renderer.ts';
import { cardEventMessage } from './cards/event-message.ts';
import { AgentError } from './errors.ts';
import type { McpConnections } from './mcp/connections.ts';
import type { McpContext } from './mcp/load-config.ts';
import { readResultTool } from './messages/long-results.ts';
import type { AgentMessage, UserMessage } from './messages/message.ts';
import { repairHistory } from './messages/repair-history.ts';
import { LlmClient, type LlmClientConfig } from './model/llm-client.ts';
import type { Model } from './model/model.ts';
import { newCallId } from './model/reply-builder.ts';
import type { PlanningOptions } from './planning/planner.ts';
import type { AgentRunCallbacks } from './run/callbacks.ts';
import { Cancellation, waitFor } from './run/cancellation.ts';
import { connect } from './run/connect.ts';
import { budgetFor, readsIn, statedWindows, visibleMessages } from './run/context-window.ts';
import { drive, type RunResult } from './run/drive.ts';
import { append, type Run, type RunState, runtimeStep } from './run/run.ts';
import type { SkillOptions, SkillSet } from './skills/skill-set.ts';
import { builtinTools } from './tools/builtin/index.ts';
import type { Answer, RunContext, Tool } from './tools/tool.ts';
import { ToolExecutor, type ToolExecutorOptions } from './tools/tool-executor.ts';
import { ToolRegistry } from './tools/tool-registry.ts';

export interface AgentRuntimeConfig
  extends Omit<LlmClientConfig, 'model'>,
    ToolExecutorOptions,
    Omit<McpContext, 'signal'>,
    SkillOptions {
  /** A model's name at `baseUrl`, by default `deepseek-flash`, or a `Model` of your own. */
  model?: string | Model;
  systemPrompt?: string;
  tools?: readonly Tool[];
  /** mcp.json files. A later one's server replaces an earlier one's of the same name. */
  mcpConfigPaths?: readonly string[];
  /** Date and time, device information and a calculator. Default true. */
  builtinTools?: boolean;
  /** Tasks, and one tool per reply. Default false. */
  planning?: boolean | PlanningOptions;
  /** The most model calls in a run. Default 15. */
  maxIterations?: number;
  /** The model's context window. Default: what the `Model` says, or 128,000. */
  contextTokens?: number;
  /** Read-only tools that are called, with no arguments, to open every turn. */
  openWith?: readonly string[];
  /** Worked examples, sent as earlier turns and never stored. */
  examples?: readonly AgentMessage[];
}

/** A model, its tools and their settings. It holds no conversation, so it serves any number of runs at once. */
export class AgentRuntime {
  readonly toolRegistry = new ToolRegistry();
  readonly cardRegistry = new CardRegistry();
  /** Set by `initialize`, if any are configured. */
  declare mcp?: McpConnections;
  declare skills?: SkillSet;
  private readonly config: AgentRuntimeConfig;
  private readonly model: Model;
  private readonly cancellation = new Cancellation();
  private readonly runs = new Map<string, Run>();
  private readonly readResult = readResultTool((runId) => this.runs.get(runId));
  private context: RunContext = {};
  private planning: typeof import('./planning/index.ts') | undefined;
  private systemPrompt: string;
  private initialized: Promise<void> | undefined;
  private readonly lifetime = new AbortController();

  constructor(config: AgentRuntimeConfig = {}) {
    const { model } = config;
    this.config = config;
    this.model = typeof model === 'object' ? model : new LlmClient({ ...config, model });
    this.systemPrompt = config.systemPrompt ?? '';
    const builtin =
      config.builtinTools === false ? [] : [...builtinTools(config.platform ?? platform), this.readResult];
    for (const tool of [...builtin, ...(config.tools ?? [])]) this.toolRegistry.register(tool);
  }

  /** Sets what every tool receives as `context`. A run's own `context` is laid over it. */
  setContext(context: RunContext): void {
    this.context = context;
  }

  /** Loads what the configuration calls for. `run` does this too, if it has not been done. */
  initialize(): Promise<void> {
    this.initialized ??= this.load();
    return this.initialized;
  }

  async run(
    request: string | Pick<UserMessage, 'content' | 'images'>,
    history: readonly AgentMessage[] = [],
    callbacks: AgentRunCallbacks = {},
  ): Promise<RunResult> {
    const message: UserMessage = { role: 'user', ...(typeof request === 'string' ? { content: request } : request) };
    if (typeof message.content !== 'string' || !(message.content.trim() || message.images?.length)) {
      throw new AgentError('invalid_input', 'The request is empty. Pass text, or { content, images }.');
    }
    const state: RunState = {
      version: 1,
      runId: callbacks.runId ?? newCallId() + newCallId(),
      context: { ...this.context, ...callbacks.context },
      history: repairHistory(history),
      messages: [],
      steps: [],
      tasks: [],
      failures: {},
      changes: [],
      usage: { inputTokens: 0, outputTokens: 0, cachedTokens: 0 },
      modelCalls: 0,
    };
    return this.start(state, message, callbacks, async (run) => {
      append(run, message);
      for (const name of this.config.openWith ?? []) {
        const reads = readsIn(await visibleMessages(run));
        state.steps.push(runtimeStep(run, { id: newCallId(), name, arguments: '{}' }, { reads, opening: true }));
      }
    });
  }

  /** Carries on from a waiting run's `state`, in this process or another. Its messages cover the whole turn. */
  async resume(stored: RunState, answer: Answer, callbacks: AgentRunCallbacks = {}): Promise<RunResult> {
    const state: RunState = JSON.parse(JSON.stringify({ ...stored, context: {} }));
    const step = state.version === 1 ? state.steps.find(({ waitingFor }) => waitingFor) : undefined;
    if (!step) throw new AgentError('invalid_input', 'This is not the `state` of a waiting run.');
    const expected = step.waitingFor?.kind === 'approval' ? 'boolean' : 'string';
    if (typeof answer !== expected)
      throw new AgentError('invalid_input', `This run waits for a ${expected} as its answer.`);

    const request = Object.assign(state.messages[0] as UserMessage, { resumed: true });
    step.answer = answer;
    state.context = { ...stored.context, ...this.context, ...callbacks.context };
    return this.start(state, request, callbacks, () => {});
  }

  /** Turns a card's event into the text of the next request. It needs no state, so it works after a restart. */
  handleCardEvent(event: string): string {
    return cardEventMessage(event);
  }

  getRegisteredCards(): CardRegistryEntry[] {
    return this.cardRegistry.getAll();
  }

  /** Stops every run. A run's `signal` stops just that one. */
  cancel(): void {
    this.cancellation.cancelAll();
  }

  /** Stops every run, and refuses new ones. Resolves when the MCP servers that it started have ended. */
  async destroy(): Promise<void> {
    this.lifetime.abort();
    this.cancel();
    await this.initialized?.then(
      () => this.mcp?.closing,
      () => {},
    );
  }

  private async load(): Promise<void> {
    const { config } = this;
    const { planning } = config;
    if (config.mcpConfigPaths || config.mcpServers || config.skillPaths || config.skills) {
      this.systemPrompt = await (await import('./equip.ts')).equip(this, config, this.lifetime.signal);
    }
    if (!planning) return;
    this.planning = await import('./planning/index.ts');
    if (planning !== true && !planning.submitPlan) return;
    this.toolRegistry.register(this.planning.submitPlanTool(this.toolRegistry));
    this.systemPrompt = `${this.systemPrompt}\n\n${this.planning.PLANNING_PROMPT}`.trim();
  }

  private start(
    state: RunState,
    request: UserMessage,
    callbacks: AgentRunCallbacks,
    begin: (run: Run) => Promise<void> | void,
  ): Promise<RunResult> {
    if (this.lifetime.signal.aborted)
      throw new AgentError('invalid_input', 'This runtime was destroyed. Make a new one.');
    return this.cancellation.track(callbacks.signal, async (controller) => {
      const prepared = this.initialize().then(() => this.mcp?.supply(this));
      await waitFor(prepared, controller.signal);
      const connection = connect(callbacks, state, controller);
      const run = this.assemble({ state, signal: controller.signal, emit: connection.emit, ask: connection.ask });
      this.runs.set(state.runId, run);
      try {
        return await connection.complete(await drive(run, request, () => begin(run), connection.fault));
      } finally {
        this.runs.delete(state.runId);
        this.config.logger?.debug(`Run ${state.runId} ended after ${state.modelCalls} model calls.`, state.usage);
      }
    });
  }

  private assemble(parts: Pick<Run, 'state' | 'signal' | 'emit' | 'ask'>): Run {
    const { config, model, systemPrompt } = this;
    const { examples = [], maxIterations = 15, contextTokens = model.contextTokens ?? 128_000 } = config;
    const registry = this.toolRegistry.snapshot();
    const run: Run = {
      ...parts,
      model: this.toolRegistry.adaptModel?.(model) ?? model,
      systemPrompt,
      examples,
      maxIterations,
      registry,
      executor: new ToolExecutor(registry, config),
      cards: new CardRenderer(this.cardRegistry),
      readResult: this.readResult,
      ...budgetFor(statedWindows.get(model) ?? contextTokens, systemPrompt, registry.getLLMToolDefinitions(), examples),
    };
    if (this.planning) run.planner = new this.planning.Planner(run, config.planning);
    return run;
  }
}
