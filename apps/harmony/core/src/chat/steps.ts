import type { Task, ToolActivity } from '@mortise/agent';
import { shownArguments, statusOf, taskLabel, toolLabel } from '@mortise/chat/presentation';
import type { Step } from '../api.js';
import { labels } from '../language.ts';

export function callStep(activity: ToolActivity, running: boolean, label?: string): Step {
  const status = statusOf(activity, running);
  return {
    key: 'call',
    status,
    label: label ?? toolLabel(labels, activity.name, activity.title),
    note: (status === 'call_tool' && activity.progress?.message) || '',
    error: '',
    details: () => describeCall(activity),
  };
}

export function taskStep(task: Task): Step {
  const { id, status, rounds, error = '' } = task;
  return {
    key: id,
    status,
    label: taskLabel(labels, task),
    note: status === 'pending' || status === 'completed' ? '' : labels.status[status],
    error,
    details: () =>
      rounds.map(({ thought, action }) => `${thought}\n${describeCall(action)}`.trim()).join('\n\n') || labels.noRounds,
  };
}

function describeCall(activity: ToolActivity): string {
  const call = `${labels.arguments} · ${activity.name}\n${shownArguments(activity)}`;
  return activity.result ? `${call}\n\n${labels.result}\n${activity.result.text}` : call;
}
