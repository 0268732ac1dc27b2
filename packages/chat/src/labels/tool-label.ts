import type { Task } from '@mortise/agent';
import type { ChatLabels } from './english.ts';

/** A model chooses the name, so it may be `constructor`. */
export function toolLabel({ tools }: ChatLabels, name: string, title?: string): string {
  return (Object.hasOwn(tools, name) && tools[name]) || title || name;
}

/** The task that wraps an edit made without a plan has no name, and goes by its tool's. */
export function taskLabel(labels: ChatLabels, { name, tool, rounds }: Task): string {
  return name || toolLabel(labels, tool ?? rounds[0]?.action.name ?? '', rounds.at(-1)?.action.title);
}
