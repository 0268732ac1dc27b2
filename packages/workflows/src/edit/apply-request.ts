import { isEmptyRecord, isRecord, offer, own, withValueAt } from '@mortise/agent/documents';
import { portsOf } from '../definition/describe.ts';
import type { NodeType } from '../definition/node-type.ts';
import type { FieldPath, WorkflowOperation } from '../document/editor.ts';
import { shapeFault } from '../document/shape.ts';
import { limits, OUT_PORT, type Workflow, type WorkflowNode } from '../document/workflow.ts';
import { compileNode } from '../graph/compile-node.ts';
import { type EditRequest, Refusal } from './requests.ts';

type Write = { path: FieldPath; value: unknown };

/** The stored operations that a request comes to. */
export function operationsFor(
  request: EditRequest,
  workflow: Workflow,
  types: readonly NodeType[],
): WorkflowOperation[] {
  const { op, id, fields } = request;
  if (op === 'add') return add(request, workflow, types);
  const node = find(workflow, id);
  if (op === 'remove') return [{ op, id }];
  const writes = writesOf(fields);
  if (writes.length === 0) throw new Refusal('set needs settings, next, name, retries or timeout.');
  written(node, writes);
  return writes.map((write) => ({ op, id, ...write }));
}

function add({ id, after, fields }: EditRequest, workflow: Workflow, types: readonly NodeType[]): WorkflowOperation[] {
  const index = workflow.nodes.length;
  if (index >= limits.nodes) throw new Refusal(`a workflow holds at most ${limits.nodes} nodes. Use a sub-workflow.`);
  if (workflow.nodes.some((node) => node.id === id)) throw new Refusal(`"${id}" exists. Use set, or another id.`);
  const node = written(
    { id },
    writesOf(fields).filter(({ value }) => value !== undefined),
  );
  if (after === undefined) return [{ op: 'insert', node, index }];

  const shapeOf = (some: WorkflowNode): { ports: string[]; forks?: boolean } => {
    const type = types.findLast((known) => known.type === some.type);
    if (!type) return { ports: [OUT_PORT] };
    return { ports: portsOf(type, compileNode(some, type).settings), forks: type.structure === 'fork' };
  };
  const [sourceId = '', ...rest] = after.split('.');
  const source = find(workflow, sourceId);
  const { ports, forks } = shapeOf(source);
  const port = rest.join('.') || (ports.length === 1 && ports[0]);
  if (!port) throw new Refusal(`"after" must name a port: ${ports.map((name) => `${sourceId}.${name}`).join(' or ')}.`);

  // The new node goes into the path, except after a parallel node, where it is one more branch.
  const followers = own(source.next, port) ?? [];
  const isBranch = forks && port === OUT_PORT;
  const inherits = !isBranch && followers.length > 0 && !node.next;
  const next = { [shapeOf(node).ports[0] ?? OUT_PORT]: followers };
  return [
    { op: 'insert', node: inherits ? { ...node, next } : node, index },
    { op: 'set', id: sourceId, path: ['next', port], value: isBranch ? [...followers, id] : [id] },
  ];
}

/** Settings merge by name, and wires by port. */
function writesOf(fields: Record<string, unknown>): Write[] {
  return Object.entries(fields).flatMap(([field, value]): Write[] => {
    if (field !== 'settings' && field !== 'next') return [{ path: [field], value: value ?? undefined }];
    if (value === null || isEmptyRecord(value)) return [];
    if (!isRecord(value)) throw new Refusal(`"${field}" must be an object.`);
    return Object.entries(value).map(([name, inner]) => ({ path: [field, name], value: inner ?? undefined }));
  });
}

function written(start: Partial<WorkflowNode>, writes: Write[]): WorkflowNode {
  const node = writes.reduce((draft, { path, value }) => withValueAt(draft, path, value), start);
  const fault = shapeFault(node);
  if (fault) throw new Refusal(fault);
  return node as WorkflowNode;
}

export function find({ nodes }: Workflow, id: string): WorkflowNode {
  const node = nodes.find((candidate) => candidate.id === id);
  if (node) return node;
  throw new Refusal(
    `there is no node "${id}". ${offer(
      id,
      nodes.map((known) => known.id),
    )}`,
  );
}
