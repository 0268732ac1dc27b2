import { own } from '@mortise/agent/documents';
import type { Problem, WorkflowNode } from '@mortise/workflows';
import { usePreferences } from '../../preferences/preferences.ts';
import { typeOf } from '../node-types.ts';
import { chinese } from './chinese.ts';
import { english, type WorkflowText } from './english.ts';

export function useWorkflowText(): WorkflowText {
  return usePreferences().language === 'zh' ? chinese : english;
}

export function typeTitle(type: string, text: WorkflowText): string {
  return own(text.types, type)?.[0] ?? typeOf({ type })?.title ?? type;
}

/** A description goes on to advise the model, so only its first sentence is shown. */
export function typeSummary(type: string, text: WorkflowText): string {
  return own(text.types, type)?.[1] ?? typeOf({ type })?.description.split(/(?<=\.) /)[0] ?? '';
}

/** Two nodes of one type differ only by their ids until they are named. */
export function nodeTitle({ id, type, name }: WorkflowNode, text: WorkflowText): string {
  return name || `${typeTitle(type, text)} (${id})`;
}

/** The validator's hints speak of JSON. What every half-built graph has is said in the canvas's own terms. */
export function problemText({ code, subject, message }: Problem, text: WorkflowText): string {
  if (code === 'no_trigger') return text.problems.noTrigger;
  if (code === 'unreachable') return text.problems.unreachable;
  if (code === 'unwired_port' && subject) return text.problems.unwired(portName(subject, text));
  if (code === 'missing_setting' && subject) return text.problems.unset(settingName(subject, text));
  return message;
}

export function portName(port: string, text: WorkflowText): string {
  return own(text.ports, port) ?? port;
}

export function settingName(name: string, text: WorkflowText): string {
  const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return own(text.settingNames, name) ?? words.charAt(0).toUpperCase() + words.slice(1);
}
