import type { TaskResult } from './run-task.ts';

const SUMMED = ['edits', 'validEdits', 'modelCalls', 'inputTokens', 'cachedTokens', 'outputTokens', 'seconds'] as const;

export type Totals = Record<'tasks' | 'passed' | 'damaged' | (typeof SUMMED)[number], number>;

export function total(results: TaskResult[]): Totals {
  const sums = SUMMED.map((key) => [key, Math.round(results.reduce((sum, result) => sum + result[key], 0))]);
  return {
    tasks: results.length,
    passed: results.filter(({ passed }) => passed).length,
    damaged: results.filter(({ damage }) => damage.length > 0).length,
    ...Object.fromEntries(sums),
  };
}

export function totalsByKind(results: TaskResult[]): Record<string, Totals> {
  const kindOf = ({ name }: TaskResult): string => name.slice(0, name.indexOf('/'));
  const kinds = [...new Set(results.map(kindOf))];
  return Object.fromEntries(kinds.map((kind) => [kind, total(results.filter((result) => kindOf(result) === kind))]));
}

export function describeResult(result: TaskResult): string {
  const { name, passed, fault, damage, modelCalls, inputTokens, outputTokens, seconds } = result;
  const cost = `${modelCalls} calls, ${inputTokens + outputTokens} tokens, ${seconds.toFixed(1)} s`;
  const reasons = [fault ?? [], damage].flat().map((reason) => `\n       ${reason.replace(/\s+/g, ' ')}`);
  return `${passed ? 'pass' : 'FAIL'}   ${name} (${cost})${reasons.join('')}`;
}

export function describeTotals({ tasks, passed, damaged, edits, validEdits }: Totals): string {
  return `${passed} of ${tasks} tasks passed, and ${damaged} did damage. ${validEdits} of ${edits} edits were valid at the first try.`;
}
