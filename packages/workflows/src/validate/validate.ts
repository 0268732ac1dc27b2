import { offer, own } from '@mortise/agent/documents';
import type { Resources, WorkflowCatalog } from '../document/host.ts';
import { limits, type Workflow } from '../document/workflow.ts';
import { type Plan, planOf, stepsOf } from '../graph/plan.ts';
import { tableUseOf } from '../graph/table-use.ts';
import { checkReferences } from './check-references.ts';
import { checkWires } from './check-wires.ts';
import { type Problem, problem } from './problem.ts';

/** Every row has these. */
const ROW_FIELDS = ['id', 'createdAt'];

/** The one validator: for saving, for the agent, for a canvas and for activation. */
export async function validateWorkflow(workflow: Workflow, catalog: WorkflowCatalog): Promise<Problem[]> {
  const plan = planOf(workflow, catalog.nodeTypes);
  const resources = (await catalog.resources?.()) ?? {};
  return [
    ...plan.problems,
    ...[...plan.nodes.values()].flatMap(({ problems }) => problems),
    ...checkWires(workflow, plan),
    ...checkReferences(plan),
    ...checkSize(plan),
    ...checkResources(plan, resources),
    ...checkFields(plan, resources),
  ];
}

function checkSize({ main, nodes }: Plan): Problem[] {
  const regions = [main, ...[...nodes.values()].flatMap(({ inner }) => inner)];
  return regions
    .filter((region) => stepsOf(region) > limits.steps)
    .map((region) => {
      const message = `it could need ${stepsOf(region)} checkpoints, and ${limits.steps} are allowed. Use fewer retries, or move a part into a sub-workflow.`;
      return problem('too_many_steps', region.owner?.node.id, message);
    });
}

function checkResources({ nodes }: Plan, resources: Resources): Problem[] {
  return [...nodes.values()].flatMap(({ node, named }) =>
    named.flatMap(({ kind, name }) => {
      const names = resources[kind];
      if (!names || names.includes(name)) return [];
      const remedy = kind === 'secret' ? 'The user adds secrets; never ask for the value. ' : '';
      return problem('missing_resource', node.id, `there is no ${kind} "${name}". ${remedy}${offer(name, names)}`);
    }),
  );
}

function checkFields({ nodes }: Plan, resources: Resources): Problem[] {
  return [...nodes.values()].flatMap(({ node, type }) => {
    const use = tableUseOf(node, type);
    const known = use && own(resources.fields, use.table);
    if (!known) return [];
    return use.fields
      .filter((name) => !known.includes(name) && !ROW_FIELDS.includes(name))
      .map((name) =>
        problem('missing_resource', node.id, `the table "${use.table}" has no field "${name}". ${offer(name, known)}`),
      );
  });
}
