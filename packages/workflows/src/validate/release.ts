import { messageOf } from '@mortise/agent';
import type { Snapshot } from '@mortise/agent/documents';
import type { WorkflowStore } from '../document/host.ts';
import type { Workflow } from '../document/workflow.ts';
import { type PlannedNode, planOf } from '../graph/plan.ts';
import { describeProblem, type Problem, problem } from './problem.ts';
import { validateWorkflow } from './validate.ts';

/** A workflow with its sub-workflows as they were at one moment. It is plain JSON, and all that a run ever reads. */
export interface Release {
  main: string;
  workflows: Record<string, Snapshot<Workflow>>;
}

/** A draft that cannot run, or cannot be activated. */
export class NotReady extends Error {
  override readonly name = 'NotReady';
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    super(['The workflow is not ready.', ...problems.slice(0, 20).map(describeProblem)].join('\n'));
    this.problems = problems;
  }
}

/** Pins the draft, or throws `NotReady`. For `running`, as in a dry run, secrets and tables need not exist yet. */
export async function releaseWorkflow(
  store: WorkflowStore,
  id: string,
  purpose: 'running' | 'activation' = 'activation',
): Promise<Release> {
  const pinned = new Map<string, Snapshot<Workflow>>();

  async function pin(name: string, callers: string[]): Promise<void> {
    const snapshot = await store.read(name);
    const problems = (await validateWorkflow(snapshot.document, store)).filter(
      ({ blocks }) => purpose === 'activation' || blocks !== 'activation',
    );
    const { nodes } = planOf(snapshot.document, store.nodeTypes);
    if (callers.length > 0 && !callerTrigger(nodes.values())) {
      problems.push(problem('no_trigger', undefined, 'It needs a manual trigger to be called by. Add one.'));
    }
    const chain = [...callers, name];
    for (const { node, named } of nodes.values()) {
      for (const { kind, name: callee } of named) {
        if (kind !== 'workflow' || pinned.has(callee)) continue;
        const fault = chain.includes(callee)
          ? `It would call itself: ${[...chain, callee].join(' → ')}. Use a loop node.`
          : await pin(callee, chain).then(() => undefined, messageOf);
        if (fault) problems.push(problem('bad_sub_workflow', node.id, `"${callee}" cannot be called. ${fault}`));
      }
    }
    if (problems.length > 0) throw new NotReady(problems);
    pinned.set(name, snapshot);
  }

  await pin(id, []);
  return { main: id, workflows: Object.fromEntries(pinned) };
}

/** Where a workflow starts when another calls it. */
export function callerTrigger(nodes: Iterable<PlannedNode>): string | undefined {
  return [...nodes].find(({ type }) => type.type === 'manual')?.node.id;
}
