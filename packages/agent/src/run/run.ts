import type { CardRenderer } from '../cards/card-renderer.ts';
import type { AgentMessage, Read, ToolCall, UserMessage } from '../messages/message.ts';
import type { Model, Usage } from '../model/model.ts';
import type { PlannedTask, Planner } from '../planning/planner.ts';
import type { Answer, Change, RunContext, Tool, WaitRequest } from '../tools/tool.ts';
import type { ToolExecutor } from '../tools/tool-executor.ts';
import type { ToolRegistry } from '../tools/tool-registry.ts';
import type { AgentEvent, AgentState } from './events.ts';

/** A call that is due. The model's own calls get a tool message; the runtime's are reported in a note. */
export interface Step {
  call: ToolCall;
  by: 'model' | 'runtime';
  /** What the model had been shown when it wrote the arguments. */
  reads: Read[];
  taskId?: string;
  opening?: boolean;
  /** Why a rule keeps it from running. */
  refusal?: string;
  truncated?: true;
  waitingFor?: WaitRequest;
  answer?: Answer;
}

/** For each tool whose last call failed, the number of the model call that made the first such call. */
export type Failures = Record<string, number>;

/** All that a run knows, as plain JSON, so that another process can carry on from it. Opaque to callers. */
export interface RunState {
  version: 1;
  runId: string;
  context: RunContext;
  history: AgentMessage[];
  /** What this run has added, beginning with the request. */
  messages: AgentMessage[];
  steps: Step[];
  /** What the runtime has yet to tell the model. */
  note?: UserMessage;
  tasks: PlannedTask[];
  /** The failures that belong to no task. */
  failures: Failures;
  /** Why no more calls will run. */
  stopped?: string;
  changes: Change[];
  /** How many changes to documents the planner has had checked. */
  checked?: number;
  usage: Usage;
  modelCalls: number;
}

/** A run in progress: its state, and the parts that cannot be stored. */
export interface Run {
  state: RunState;
  model: Model;
  registry: ToolRegistry;
  executor: ToolExecutor;
  cards: CardRenderer;
  planner?: Planner;
  systemPrompt: string;
  examples: readonly AgentMessage[];
  maxIterations: number;
  /** Tokens that the conversation may take. It shrinks if the provider says that it is too many. */
  budget: number;
  /** Tokens that one result may take, and the tool that reads the rest. */
  resultTokens: number;
  readResult: Tool;
  signal: AbortSignal;
  agentState?: AgentState;
  truncated?: true;
  emit(event: AgentEvent): void;
  ask(request: WaitRequest): Promise<Answer | undefined>;
}

export function enter(run: Run, state: AgentState): void {
  if (run.agentState === state) return;
  run.agentState = state;
  run.emit({ type: 'state', state });
}

export function append(run: Run, message: AgentMessage): void {
  run.state.messages.push(message);
  run.emit({ type: 'message', message });
}

export function addNote({ state }: Run, addition: Omit<UserMessage, 'role'>): void {
  const { note } = state;
  state.note = { role: 'user', note: true, ...note, ...addition };
  if (!note) return;
  state.note.content = `${note.content}\n${addition.content}`;
  if (note.reads && addition.reads) state.note.reads = [...note.reads, ...addition.reads];
  if (note.full && addition.full) state.note.full = { ...note.full, ...addition.full };
}

export function flushNote(run: Run): void {
  const { note } = run.state;
  run.state.note = undefined;
  if (note) append(run, note);
}

/** Ends the turn's tool calls, and asks the model for an answer that explains why. */
export function stop(run: Run, cause: string): void {
  run.state.stopped = `Stopped: ${cause}`;
  addNote(run, { content: 'Call no more tools. Tell the user what was not done, and why.' });
}

/** Announces a call that the runtime makes on the model's behalf. */
export function runtimeStep(run: Run, call: ToolCall, rest: Pick<Step, 'reads' | 'taskId' | 'opening'>): Step {
  run.emit({ type: 'tool_call_start', call, by: 'runtime', taskId: rest.taskId });
  return { call, by: 'runtime', ...rest };
}
