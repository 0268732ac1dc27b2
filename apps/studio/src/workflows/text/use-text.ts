import { own } from '@mortise/agent/documents';
import type { WorkflowNode } from '@mortise/workflows';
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

export function nodeTitle({ type, name }: WorkflowNode, text: WorkflowText): string {
  return name || typeTitle(type, text);
}

export function portName(port: string, text: WorkflowText): string {
  return own(text.ports, port) ?? port;
}

export function settingName(name: string, text: WorkflowText): string {
  const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return own(text.settingNames, name) ?? words.charAt(0).toUpperCase() + words.slice(1);
}
