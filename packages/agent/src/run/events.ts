import type { CardRenderData } from '../cards/card.ts';
import type { AgentErrorCode } from '../errors.ts';
import type { AgentMessage, UserMessage } from '../messages/message.ts';
import type { Usage } from '../model/model.ts';
import type { Task, TaskStatus, ToolActivity } from '../planning/task.ts';
import type { Change, ToolProgress, ToolResult, WaitRequest } from '../tools/tool.ts';

export const AgentState = {
  IDLE: 'idle',
  PLANNING: 'planning',
  EXECUTING: 'executing',
  FINAL_ANSWER: 'final_answer',
} as const;
export type AgentState = (typeof AgentState)[keyof typeof AgentState];

export const AgentPhase = {
  THINKING: 'thinking',
  TOOL_CALLING: 'tool_calling',
  TOOL_EXECUTING: 'tool_executing',
  IDLE: 'idle',
} as const;
export type AgentPhase = (typeof AgentPhase)[keyof typeof AgentPhase];

/** `interrupted` never comes from the runtime: a host records it for a run that its process did not survive. */
export type RunStatus = 'completed' | 'cancelled' | 'waiting' | 'failed' | 'interrupted';

export interface RunEnd {
  type: 'run_end';
  status: RunStatus;
  /** From the tools that ran, never from the model's account of itself. */
  changes: Change[];
  usage: Usage;
  modelCalls: number;
  /** The model's output limit cut the answer short. */
  truncated?: true;
  error?: { code: AgentErrorCode; message: string };
}

/** Everything that happens in a run, as plain JSON. Callbacks, SSE and the stored log are views of it. */
export type AgentEvent =
  /** A resumed run starts again under the same id. */
  | { type: 'run_start'; runId: string; request: UserMessage }
  | { type: 'state'; state: AgentState }
  | { type: 'reply_start' }
  | { type: 'text'; text: string }
  | { type: 'reasoning'; text: string }
  /** `call.arguments` is complete when the runtime makes the call, and empty when the model is about to write it. */
  | { type: 'tool_call_start'; call: ToolActivity; by: 'model' | 'runtime'; taskId?: string }
  | { type: 'tool_call_delta'; callId: string; fragment: string }
  | { type: 'waiting'; request: WaitRequest }
  | { type: 'tool_executing'; callId: string }
  | { type: 'tool_progress'; callId: string; progress: ToolProgress }
  | { type: 'tool_call_end'; result: ToolResult }
  /** Follows the end of the call that it came from. */
  | { type: 'card'; card: CardRenderData }
  /** The whole list of tasks, sent again whenever it gains or loses one. */
  | { type: 'plan'; tasks: Omit<Task, 'rounds' | 'args'>[] }
  | { type: 'task_status'; taskId: string; status: TaskStatus; result?: string; error?: string }
  /** A message joined the history. A conversation's `message` events, in order, are its history. */
  | { type: 'message'; message: AgentMessage }
  | RunEnd;
