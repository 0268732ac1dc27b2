import { offer } from '@mortise/agent/documents';
import type { NodeType } from '../definition/node-type.ts';
import { ERROR_PORT, type Workflow, type WorkflowNode, wiresOf } from '../document/workflow.ts';
import { canBeVariable } from '../expressions/code.ts';
import { type Problem, problem } from '../validate/problem.ts';
import { type CompiledNode, compileNode } from './compile-node.ts';
import { sortNodes } from './sort-nodes.ts';

export const EACH_PORT = 'each';

/** Nodes that run one after another in one job: the main path, a loop's body, or one parallel branch. */
export interface Region {
  /** The loop or the parallel node that runs it. */
  owner?: PlannedNode;
  /** Where it starts. A branch that leads straight to a join has no nodes. */
  entries: string[];
  /** In running order. */
  nodes: PlannedNode[];
}

export interface PlannedNode extends CompiledNode {
  /** Absent if no trigger leads to it. */
  region?: Region;
  /** A loop's body, or a parallel node's branches. */
  inner: Region[];
}

/** A workflow as both the validator and the interpreter see it, so that what passes the one runs on the other. */
export interface Plan {
  /** Those of known types, in running order. */
  nodes: Map<string, PlannedNode>;
  main: Region;
  problems: Problem[];
}

const cache = new WeakMap<Workflow, { types: readonly NodeType[]; plan: Plan }>();

export function planOf(workflow: Workflow, types: readonly NodeType[]): Plan {
  const known = cache.get(workflow);
  if (known?.types === types) return known.plan;
  const plan: Plan = { nodes: new Map(), main: { entries: [], nodes: [] }, problems: [] };
  const { order, backWires } = sortNodes(indexNodes(workflow, plan.problems));
  for (const { from, port, to } of backWires) {
    const hint = 'Remove that wire. To repeat, use retries or a loop node, whose body ends without leading back.';
    plan.problems.push(problem('cycle', from, `port "${port}" leads back to ${to}, which makes a cycle. ${hint}`));
  }
  const names = types.map(({ type }) => type);
  for (const node of order) {
    const type = types[names.lastIndexOf(node.type)];
    if (type) plan.nodes.set(node.id, { ...compileNode(node, type), inner: [] });
    else
      plan.problems.push(
        problem('unknown_type', node.id, `there is no type "${node.type}". ${offer(node.type, names)}`),
      );
  }
  divide(plan);
  cache.set(workflow, { types, plan });
  return plan;
}

function indexNodes({ nodes }: Workflow, problems: Problem[]): Map<string, WorkflowNode> {
  const byId = new Map<string, WorkflowNode>();
  for (const node of nodes) {
    const fault = byId.has(node.id)
      ? 'two nodes have this id'
      : !canBeVariable(node.id) && 'this id is a reserved word';
    if (fault) problems.push(problem('bad_id', node.id, `${fault}. Choose another, such as ${node.id}2.`));
    byId.set(node.id, node);
  }
  return byId;
}

/** Puts each node in the region that its incoming wires come from. */
function divide(plan: Plan): void {
  const arrivals = new Map<string, Set<Region>>();
  for (const planned of plan.nodes.values()) {
    const { node, type } = planned;
    const from = type.group === 'trigger' ? [plan.main] : [...(arrivals.get(node.id) ?? [])];
    const regions = new Set(from.map((region) => (type.structure === 'join' ? afterJoin(region) : region)));
    const [region] = regions;
    if (!region) continue;
    const fault = regions.size > 1 ? CROSSED : type.structure === 'join' && !from.some(isBranch) && STRAY_JOIN;
    if (fault) plan.problems.push(problem('crossed_branches', node.id, fault));
    planned.region = region;
    region.nodes.push(planned);
    for (const { port, to } of wiresOf(node)) {
      arrivals.set(to, (arrivals.get(to) ?? new Set<Region>()).add(enter(planned, port, to) ?? region));
    }
  }
}

const CROSSED =
  'wires reach it from different parallel branches, or from inside and outside a loop. Lead branches into a join first; go on after a loop from its "done" port.';
const STRAY_JOIN =
  'a join follows the branches of a parallel node. Other paths meet by leading to the same node, so remove it.';

/** The region that a wire opens, if it opens one. */
function enter(owner: PlannedNode, port: string, to: string): Region | undefined {
  const { structure } = owner.type;
  const opensBody = structure === 'loop' && port === EACH_PORT;
  if (!opensBody && !(structure === 'fork' && port !== ERROR_PORT)) return undefined;
  if (!opensBody || owner.inner.length === 0) owner.inner.push({ owner, entries: [], nodes: [] });
  const region = owner.inner.at(-1);
  region?.entries.push(to);
  return region;
}

function isBranch({ owner }: Region): boolean {
  return owner?.type.structure === 'fork';
}

function afterJoin(region: Region): Region {
  return (isBranch(region) && region.owner?.region) || region;
}

/** A region's nodes, with those of the regions inside it. */
export function nodesWithin({ nodes }: Region): PlannedNode[] {
  return nodes.flatMap((planned) => [planned, ...planned.inner.flatMap(nodesWithin)]);
}

/** Whether a failure of this node changes the path, so that a replay has to fail or succeed as the first run did. */
export function survivesFailure({ retries = 0, next }: WorkflowNode): boolean {
  return retries > 0 || next?.[ERROR_PORT] !== undefined;
}

/** The most checkpoints that one pass through a region can need. */
export function stepsOf({ nodes }: Region): number {
  return nodes.reduce((sum, { node, type, inner, programs }) => {
    const own = type.structure === 'fork' ? inner.length : (type.steps ?? (type.group === 'action' ? 1 : 0));
    const eachTry = own + (survivesFailure(node) ? 1 + programs.size : 0);
    const { retries = 0 } = node;
    return sum + eachTry * (retries + 1) + retries;
  }, 0);
}
