import { offer } from '@mortise/agent/documents';
import { wiresOf } from '../document/workflow.ts';
import { INPUT } from '../expressions/code.ts';
import { codeOf } from '../graph/compile-node.ts';
import type { Plan } from '../graph/plan.ts';
import { type Problem, problem } from './problem.ts';

/** Expressions may name only `input` and the nodes from which a path leads to theirs. */
export function checkReferences({ nodes }: Plan): Problem[] {
  const bits = new Map([...nodes.keys()].map((id, index) => [id, 1n << BigInt(index)]));
  const ancestors = new Map<string, bigint>();
  const problems: Problem[] = [];
  for (const [id, planned] of nodes) {
    const mine = ancestors.get(id) ?? 0n;
    for (const { to } of wiresOf(planned.node))
      ancestors.set(to, (ancestors.get(to) ?? 0n) | mine | (bits.get(id) ?? 0n));
    if (!planned.region) continue;

    const isUpstream = (name: string): boolean => (mine & (bits.get(name) ?? 0n)) !== 0n;
    for (const name of new Set(codeOf(planned).flatMap(({ freeNames }) => freeNames))) {
      if (name === INPUT || isUpstream(name)) continue;
      const hint = nodes.has(name)
        ? `does not run before it. Wire ${id} after ${name}; from outside a loop's body, read the loop's results.`
        : `is not defined. ${offer(name, [INPUT, ...[...nodes.keys()].filter(isUpstream).reverse()])}`;
      problems.push(problem('not_upstream', id, `it reads "${name}", which ${hint}`));
    }
  }
  return problems;
}
