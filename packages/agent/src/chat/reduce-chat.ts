import { type Task, TaskStatus, type ToolActivity } from '../planning/task.ts';
import { type AgentEvent, AgentPhase, AgentState } from '../run/events.ts';
import type { ChatState, Turn, TurnPart } from './chat-state.ts';

type EventOf<Type> = Extract<AgentEvent, { type: Type }>;

/** Folds an event into the chat. Pure, and whatever the event did not touch keeps its identity. */
export function reduceChat(chat: ChatState, event: AgentEvent): ChatState {
  const last = chat.turns.length - 1;
  const turn = chat.turns[last];
  if (event.type === 'run_start') {
    if (turn?.id === event.runId)
      return { turns: replaceAt(chat.turns, last, { ...turn, end: undefined, waitingFor: undefined }) };
    const started: Turn = {
      id: event.runId,
      request: event.request,
      state: AgentState.IDLE,
      phase: AgentPhase.IDLE,
      parts: [],
      replyStart: 0,
      tasks: [],
    };
    return { turns: [...chat.turns, started] };
  }
  if (!turn) return chat;
  const next = reduceTurn(turn, event);
  return next === turn ? chat : { turns: replaceAt(chat.turns, last, next) };
}

function reduceTurn(turn: Turn, event: Exclude<AgentEvent, { type: 'run_start' }>): Turn {
  switch (event.type) {
    case 'state':
      return { ...turn, state: event.state };
    case 'reply_start':
      return { ...turn, phase: AgentPhase.THINKING, replyStart: turn.parts.length };
    case 'text':
    case 'reasoning':
      return { ...turn, parts: appendText(turn, event) };
    case 'tool_call_start':
      return { ...startCall(turn, event), phase: AgentPhase.TOOL_CALLING };
    case 'tool_call_delta':
      return updateCall(turn, event.callId, (call) => ({ ...call, arguments: call.arguments + event.fragment }));
    case 'waiting':
      // Calls that run together may all wait, and `resume` answers the first.
      return { ...turn, phase: AgentPhase.IDLE, waitingFor: turn.waitingFor ?? event.request };
    case 'tool_executing':
      return { ...stopWaiting(turn, event.callId), phase: AgentPhase.TOOL_EXECUTING };
    case 'tool_progress':
      return updateCall(turn, event.callId, (call) => ({ ...call, progress: event.progress }));
    case 'tool_call_end': {
      const { result } = event;
      return updateCall(stopWaiting(turn, result.callId), result.callId, (call) => ({ ...call, result }));
    }
    case 'card':
      return { ...turn, parts: [...turn.parts, event] };
    case 'plan':
      return showPlan(turn, event);
    case 'task_status': {
      const { type, taskId, ...update } = event;
      return { ...turn, tasks: turn.tasks.map((task) => (task.id === taskId ? { ...task, ...update } : task)) };
    }
    case 'message':
      return turn;
    case 'run_end': {
      const ended = { ...turn, state: AgentState.IDLE, phase: AgentPhase.IDLE, end: event };
      return event.status === 'waiting' ? ended : { ...ended, tasks: turn.tasks.map(halt), waitingFor: undefined };
    }
  }
}

function appendText({ parts, replyStart }: Turn, { type, text }: EventOf<'text' | 'reasoning'>): TurnPart[] {
  const last = parts.length > replyStart ? parts[parts.length - 1] : undefined;
  if (last?.type !== type) return [...parts, { type, text }];
  return replaceAt(parts, parts.length - 1, { type, text: last.text + text });
}

function stopWaiting(turn: Turn, callId: string): Turn {
  return turn.waitingFor?.call.id === callId ? { ...turn, waitingFor: undefined } : turn;
}

function showPlan(turn: Turn, event: EventOf<'plan'>): Turn {
  const tasks = event.tasks.map((task) => ({
    ...task,
    rounds: turn.tasks.find(({ id }) => id === task.id)?.rounds ?? [],
  }));
  const placed = turn.parts.some((part) => part.type === 'plan');
  return { ...turn, tasks, parts: placed ? turn.parts : [...turn.parts, { type: 'plan' }] };
}

/** A call made for a task opens a round, and what the model said before the call becomes that round's thought. */
function startCall(turn: Turn, { call, by, taskId }: EventOf<'tool_call_start'>): Turn {
  if (taskId === undefined) return { ...turn, parts: [...turn.parts, { type: 'tool', activity: call, by }] };

  const isThought = (part: TurnPart, index: number): part is Extract<TurnPart, { text: string }> =>
    by === 'model' && index >= turn.replyStart && 'text' in part;
  const thoughts = turn.parts.filter(isThought).map((part) => part.text.trim());
  const round = { thought: thoughts.join('\n\n').trim(), action: call };
  return {
    ...turn,
    parts: turn.parts.filter((part, index) => !isThought(part, index)),
    tasks: turn.tasks.map((task) => (task.id === taskId ? { ...task, rounds: [...task.rounds, round] } : task)),
  };
}

/** Some providers reuse call ids from reply to reply, so only a call without a result can match. */
function updateCall(turn: Turn, callId: string, update: (call: ToolActivity) => ToolActivity): Turn {
  const matches = (call: ToolActivity): boolean => call.id === callId && !call.result;
  for (const [index, part] of turn.parts.entries()) {
    if (part.type !== 'tool' || !matches(part.activity)) continue;
    return { ...turn, parts: replaceAt(turn.parts, index, { ...part, activity: update(part.activity) }) };
  }
  for (const [taskIndex, task] of turn.tasks.entries()) {
    for (const [index, round] of task.rounds.entries()) {
      if (!matches(round.action)) continue;
      const rounds = replaceAt(task.rounds, index, { ...round, action: update(round.action) });
      return { ...turn, tasks: replaceAt(turn.tasks, taskIndex, { ...task, rounds }) };
    }
  }
  return turn;
}

/** A task that was under way when its run ended is not done, and must not look busy. */
function halt(task: Task): Task {
  const settled = task.status === TaskStatus.COMPLETED || task.status === TaskStatus.FAILED;
  return settled ? task : { ...task, status: TaskStatus.PENDING };
}

function replaceAt<Item>(items: readonly Item[], index: number, item: Item): Item[] {
  const copy = items.slice();
  copy[index] = item;
  return copy;
}
