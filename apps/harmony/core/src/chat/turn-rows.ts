import type { Answer, RunEnd, Turn, TurnPart, WaitRequest } from '@mortise/agent';
import { readCardEvent } from '@mortise/agent/cards';
import {
  answerOf,
  causeOf,
  enteredIn,
  isRefusedPlan,
  progressOf,
  SOLVED_IN_SETTINGS,
  toolLabel,
} from '@mortise/chat/presentation';
import type { ApprovalRow, CardRow, ChatRow, MessageRow, OutcomeRow, QuestionRow, Step, StepsRow } from '../api.js';
import { labels } from '../language.ts';
import { answerFrom, questionCard } from './question-card.ts';
import { callStep, taskStep } from './steps.ts';

/** Given to the latest turn only. */
export interface TurnActions {
  answer(callId: string, answer: Answer): void;
  retry(turnId: string): void;
}

/** Each part of a turn is a row of its own in the list, so none can be laid over another. */
export function turnRows(turn: Turn, actions?: TurnActions): ChatRow[] {
  const { id, end, waitingFor } = turn;
  const { working, openPart } = progressOf(turn);
  return [
    requestRow(id, turn.request.content),
    ...turn.parts.map((part, index) => partRow(turn, part, `${id} ${index} ${part.type}`, index === openPart)),
    working && typingRow(id),
    waitingFor && actions && waitRow(id, waitingFor, actions),
    end && end.status !== 'waiting' && outcomeRow(turn, end, actions),
  ].filter((row) => !!row);
}

export function requestRow(turnId: string, content: string): MessageRow {
  const event = readCardEvent(content);
  return {
    key: `${turnId} request`,
    kind: 'user',
    text: event ? `${event.label || event.action}\n${enteredIn(event)}`.trim() : content,
    streaming: false,
  };
}

export function typingRow(turnId: string): ChatRow {
  return { key: `${turnId} typing`, kind: 'typing' };
}

function partRow(turn: Turn, part: TurnPart, key: string, open: boolean): MessageRow | CardRow | StepsRow | false {
  const running = !turn.end;
  const steps = (children: Step[], title = ''): StepsRow => ({ key, kind: 'steps', title, children });
  switch (part.type) {
    case 'text':
      return part.text.trim() !== '' && { key, kind: 'assistant', text: part.text, streaming: open };
    case 'reasoning':
      return { key, kind: 'thought', text: part.text, streaming: open && running };
    case 'card':
      return { key, kind: 'card', card: part.card };
    case 'plan': {
      const { tasks } = turn;
      const done = tasks.filter(({ status }) => status === 'completed').length;
      return steps(tasks.map(taskStep), tasks.length > 1 ? `${labels.plan} ${done}/${tasks.length}` : '');
    }
    case 'tool': {
      const { activity } = part;
      if (activity.name !== 'submit_plan') return steps([callStep(activity, running)]);
      if (activity.result) return isRefusedPlan(turn, part) && steps([callStep(activity, running, labels.planRefused)]);
      return running && turn.tasks.length === 0 && steps([callStep(activity, running, labels.planning)]);
    }
  }
}

function waitRow(turnId: string, request: WaitRequest, actions: TurnActions): ApprovalRow | QuestionRow {
  const { call } = request;
  const key = `${turnId} ${request.kind} ${call.id}`;
  if (request.kind === 'approval') {
    return {
      key,
      kind: 'approval',
      title: labels.allowTool(toolLabel(labels, call.name)),
      // Whole, since that is what the person approves.
      detail: JSON.stringify(call.args, null, 2),
      answer: (approved: boolean) => actions.answer(call.id, approved),
    };
  }
  const { question } = request;
  return {
    key: `${key} ${question.text}`,
    kind: 'question',
    title: question.server ? `${question.text}\n${labels.askedBy(question.server)}` : question.text,
    card: questionCard(question),
    answer: (event: string) => actions.answer(call.id, answerFrom(question, event)),
  };
}

function outcomeRow(turn: Turn, end: RunEnd, actions: TurnActions | undefined): OutcomeRow {
  const { status, changes, modelCalls, usage } = end;
  const cause = status === 'failed' || status === 'interrupted' ? causeOf(end, labels) : undefined;
  const facts = [
    status === 'cancelled' && labels.stopped,
    end.truncated && labels.truncated,
    modelCalls > 0 && labels.cost(modelCalls, usage.inputTokens + usage.outputTokens),
  ];
  return {
    key: `${turn.id} outcome`,
    kind: 'outcome',
    failure: cause?.title ?? '',
    detail: cause?.detail ?? '',
    solvedInSettings: actions !== undefined && SOLVED_IN_SETTINGS.has(end.error?.code),
    changes: changes.map(({ action, subject }) => `${labels.action[action]} · ${subject}`).join('\n'),
    facts: facts.filter(Boolean).join(' · '),
    answer: answerOf(turn),
    retry: actions && (() => actions.retry(turn.id)),
  };
}
