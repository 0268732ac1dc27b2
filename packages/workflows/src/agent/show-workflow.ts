import { clip, type Shown } from '@mortise/agent/documents';
import { keyOf } from '../document/editor.ts';
import type { WorkflowNode } from '../document/workflow.ts';
import { describeProblem, type Problem } from '../validate/problem.ts';

/** Characters. */
const BUDGET = 8_000;
const MOST_PROBLEMS = 12;

/** In full as far as the budget goes, and then without their settings. */
export function showNodes(nodes: readonly WorkflowNode[], budget = BUDGET): Shown {
  const shown: string[] = [];
  let left = budget;
  const lines = nodes.map((node) => {
    const whole = lineOf(node, node.settings && JSON.stringify(node.settings));
    if (whole.length <= left || !node.settings) {
      left -= whole.length;
      shown.push(node.id);
      return whole;
    }
    shown.push(...Object.keys(node.next ?? {}).map((port) => keyOf(node.id, ['next', port])));
    return lineOf(node, '{…}');
  });
  return { text: lines.join('\n'), shown };
}

function lineOf({ id, type, name, next = {}, retries, timeout }: WorkflowNode, settings: string | undefined): string {
  const wires = Object.entries(next).map(([port, targets]) => `${port}→${targets.join(',') || '[]'}`);
  const options = [retries && `retries=${retries}`, timeout && `timeout=${timeout}`];
  return [`${id}: ${type}`, name && JSON.stringify(name), settings, ...options, ...wires].filter(Boolean).join(' ');
}

export function showProblems(problems: readonly Problem[]): string[] {
  if (problems.length === 0) return [];
  const more = problems.length > MOST_PROBLEMS ? [`and ${problems.length - MOST_PROBLEMS} more.`] : [];
  const lines = problems.slice(0, MOST_PROBLEMS).map((found) => clip(describeProblem(found), 600));
  return ['Before it can be activated:', ...lines, ...more];
}
