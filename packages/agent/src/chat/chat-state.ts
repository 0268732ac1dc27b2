import type { CardRenderData } from '../cards/card.ts';
import type { UserMessage } from '../messages/message.ts';
import type { Task, ToolActivity } from '../planning/task.ts';
import type { AgentPhase, AgentState, RunEnd } from '../run/events.ts';
import type { WaitRequest } from '../tools/tool.ts';

/** What the agent showed during a turn, in order. `plan` marks where the turn's tasks belong. */
export type TurnPart =
  | { type: 'text' | 'reasoning'; text: string }
  | { type: 'tool'; activity: ToolActivity; by: 'model' | 'runtime' }
  | { type: 'card'; card: CardRenderData }
  | { type: 'plan' };

export interface Turn {
  /** The run's id. */
  id: string;
  request: UserMessage;
  state: AgentState;
  phase: AgentPhase;
  parts: TurnPart[];
  /** The index in `parts` at which the model's current reply began. */
  replyStart: number;
  tasks: Task[];
  waitingFor?: WaitRequest;
  /** Absent while the turn runs. */
  end?: RunEnd;
}

export interface ChatState {
  turns: Turn[];
}

export const emptyChat: ChatState = { turns: [] };
