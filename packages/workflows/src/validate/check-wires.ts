import { offer, own } from '@mortise/agent/documents';
import { portsOf } from '../definition/describe.ts';
import { ERROR_PORT, type Workflow, wiresOf } from '../document/workflow.ts';
import type { Plan, PlannedNode } from '../graph/plan.ts';
import { type Problem, problem } from './problem.ts';

export function checkWires(workflow: Workflow, plan: Plan): Problem[] {
  const nodes = [...plan.nodes.values()];
  const ids = new Set(workflow.nodes.map(({ id }) => id));
  const problems = nodes.flatMap((planned) => [...checkPorts(planned), ...checkTargets(planned, plan, ids)]);
  if (!nodes.some(({ type }) => type.group === 'trigger')) {
    return [
      ...problems,
      problem('no_trigger', undefined, 'Nothing starts the workflow. Add a trigger, such as manual.'),
    ];
  }
  // Only the head of a stray path is reported: wiring that mends the rest.
  const targets = new Set(workflow.nodes.flatMap(wiresOf).map(({ to }) => to));
  const strays = nodes.filter(({ node, region }) => !region && !targets.has(node.id));
  const hint = 'nothing leads to it. Add it to the "next" of the node before it, or remove it.';
  return [...problems, ...strays.map(({ node }) => problem('unreachable', node.id, hint))];
}

function checkPorts({ node, type, settings }: PlannedNode): Problem[] {
  const ports = portsOf(type, settings);
  const valid = type.group === 'trigger' ? ports : [...ports, ERROR_PORT];
  const unknown = Object.keys(node.next ?? {}).filter((port) => !valid.includes(port));
  const needed = ports.length > 1 || type.group === 'trigger' || type.structure === 'fork' ? ports : [];
  return [
    ...unknown.map((port) => problem('bad_wire', node.id, `it has no port "${port}". ${offer(port, valid)}`)),
    ...needed
      .filter((port) => !own(node.next, port))
      .map((port) => {
        const hint = `Set next.${port} to a node, or to [] if the path ends there.`;
        return problem('unwired_port', node.id, `port "${port}" leads nowhere. ${hint}`, port);
      }),
  ];
}

function checkTargets({ node }: PlannedNode, plan: Plan, ids: ReadonlySet<string>): Problem[] {
  const seen = new Set<string>();
  return wiresOf(node).flatMap(({ port, to }) => {
    const report = (fault: string): Problem => problem('bad_wire', node.id, `port "${port}" leads to "${to}"${fault}`);
    if (seen.has(`${port} ${to}`)) return report(' twice. List it once.');
    seen.add(`${port} ${to}`);
    if (!ids.has(to)) return report(`, which does not exist. ${offer(to, [...ids])}`);
    return plan.nodes.get(to)?.type.group === 'trigger'
      ? report(', but a trigger only starts a run. Remove the wire.')
      : [];
  });
}
