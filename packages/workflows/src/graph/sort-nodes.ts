import { type WorkflowNode, wiresOf } from '../document/workflow.ts';

/** Each node before those that it leads to, and a path's nodes together. A wire that closes a cycle is set aside. */
export function sortNodes(nodes: ReadonlyMap<string, WorkflowNode>): {
  order: WorkflowNode[];
  backWires: { from: string; port: string; to: string }[];
} {
  const order: WorkflowNode[] = [];
  const backWires: { from: string; port: string; to: string }[] = [];
  const states = new Map<string, 'open' | 'done'>();
  function visit(node: WorkflowNode | undefined): void {
    if (!node || states.has(node.id)) return;
    states.set(node.id, 'open');
    for (const wire of wiresOf(node).reverse()) {
      if (states.get(wire.to) === 'open') backWires.push({ from: node.id, ...wire });
      else visit(nodes.get(wire.to));
    }
    states.set(node.id, 'done');
    order.push(node);
  }
  // From the sources first, so that a cycle is blamed on the wire that leads back.
  const targets = new Set([...nodes.values()].flatMap(wiresOf).map(({ to }) => to));
  for (const node of [...nodes.values()].reverse()) if (!targets.has(node.id)) visit(node);
  for (const node of nodes.values()) visit(node);
  return { order: order.reverse(), backWires };
}
