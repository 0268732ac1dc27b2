// What a person's gestures come to: the operations that the agent writes.
import { own } from '@mortise/agent/documents';
import { ERROR_PORT, OUT_PORT, type Workflow, type WorkflowNode } from '@mortise/workflows';
import { namedPorts } from './node-types.ts';

export interface Port {
  from: string;
  port: string;
}

export interface Wire extends Port {
  to: string;
}

export function targetsOf({ nodes }: Workflow, { from, port }: Port): string[] {
  return own(nodes.find(({ id }) => id === from)?.next, port) ?? [];
}

/** `null` leaves the port unwired, and an empty list ends the path there. */
export function setTargets({ from, port }: Port, targets: string[] | null): object {
  return { op: 'set', id: from, next: { [port]: targets } };
}

export function connect(workflow: Workflow, wire: Wire): object[] {
  return [setTargets(wire, [...new Set([...targetsOf(workflow, wire), wire.to])])];
}

export function disconnect(workflow: Workflow, wire: Wire): object[] {
  const rest = targetsOf(workflow, wire).filter((id) => id !== wire.to);
  return [setTargets(wire, rest.length > 0 ? rest : null)];
}

/** Ids are also variables, so they have a number: `switch` alone could not be one. */
export function freeId({ nodes }: Workflow, type: string): string {
  const taken = new Set(nodes.map(({ id }) => id));
  let number = 1;
  while (taken.has(`${type}${number}`)) number++;
  return `${type}${number}`;
}

/** A path closes over the plain steps that are taken out of it. */
export function removeNodes({ nodes }: Workflow, ids: string[]): object[] {
  const removed = new Map(nodes.filter(({ id }) => ids.includes(id)).map((node) => [node.id, node]));
  const known = new Map<string, string[]>();
  const survivors = (targets: string[]): string[] => [...new Set(targets.flatMap(standIns))];
  function standIns(id: string): string[] {
    const node = removed.get(id);
    if (!node) return [id];
    if (!known.has(id)) known.set(id, survivors(own(node.next, OUT_PORT) ?? []));
    return known.get(id) ?? [];
  }
  const closing = nodes
    .filter(({ id }) => !removed.has(id))
    .flatMap(({ id: from, next = {} }) =>
      Object.entries(next).flatMap(([port, targets]) => {
        const rest = targets.some((id) => removed.has(id)) ? survivors(targets) : [];
        return rest.length > 0 ? setTargets({ from, port }, rest) : [];
      }),
    );
  return [...closing, ...[...removed.keys()].map((id) => ({ op: 'remove', id }))];
}

/** A setting may decide the ports, as a switch's cases do. A port that goes takes its wires with it. */
export function setSetting(node: WorkflowNode, name: string, value: unknown): object[] {
  const ports = [...namedPorts({ ...node, settings: { ...node.settings, [name]: value ?? undefined } }), ERROR_PORT];
  const gone = Object.keys(node.next ?? {}).filter((port) => !ports.includes(port));
  const next = Object.fromEntries(gone.map((port) => [port, null]));
  return [{ op: 'set', id: node.id, settings: { [name]: value }, next }];
}

export function tidy({ nodes }: Workflow): object[] {
  return nodes.flatMap(({ id, position }) => (position ? { op: 'set', id, position: null } : []));
}
