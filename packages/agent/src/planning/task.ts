import type { ToolCall } from '../messages/message.ts';
import type { ToolProgress, ToolResult } from '../tools/tool.ts';

export const TaskStatus = {
  PENDING: 'pending',
  REASONING: 'reasoning',
  CALL_TOOL: 'call_tool',
  OBSERVING: 'observing',
  COMPLETED: 'completed',
  FAILED: 'failed',
} as const;
export type TaskStatus = (typeof TaskStatus)[keyof typeof TaskStatus];

/** A tool call as it is shown: `arguments` grows while it streams, and `result` arrives last. */
export interface ToolActivity extends ToolCall {
  title?: string;
  progress?: ToolProgress;
  result?: ToolResult;
}

/** Reason, act, observe. A step that ran straight from the plan has no thought. */
export interface ReActRound {
  thought: string;
  action: ToolActivity;
}

export interface Task {
  id: string;
  /** Empty for the task that wraps an edit made without a plan. */
  name: string;
  description: string;
  tool?: string;
  args?: object;
  status: TaskStatus;
  rounds: ReActRound[];
  result?: string;
  error?: string;
}
