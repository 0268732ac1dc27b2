import type { AssistantMessage } from '../messages/message.ts';
import { barePlan } from './plan.ts';

const PLAN_OPENINGS = ['', '```', '```json'].flatMap((fence) =>
  ['{"type":"plan"', '{"plan_id"', '{"steps"'].map((opening) => fence + opening),
);

export interface TextGate {
  push(piece: string): void;
  end(message: AssistantMessage): void;
}

/** Holds back a reply for as long as it may be a bare plan, which the user should see as a checklist. */
export function gateText(say: (text: string) => void): TextGate {
  let held = '';
  let verdict: 'unknown' | 'plan' | 'text' = 'unknown';
  return {
    push(piece: string): void {
      held += piece;
      if (verdict === 'unknown') {
        const start = held.replace(/\s/g, '');
        if (PLAN_OPENINGS.some((opening) => start.startsWith(opening))) verdict = 'plan';
        else if (!PLAN_OPENINGS.some((opening) => opening.startsWith(start))) verdict = 'text';
      }
      if (verdict !== 'text') return;
      say(held);
      held = '';
    },
    end(message: AssistantMessage): void {
      if (held.trim() && (message.toolCalls || !barePlan(held))) say(held);
    },
  };
}
