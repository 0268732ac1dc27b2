import type { Change } from '@mortise/agent';
import {
  type Edit,
  type Editor,
  fieldKey,
  isEmptyRecord,
  sameJson,
  valueAt,
  withValueAt,
} from '@mortise/agent/documents';
import type { Workflow, WorkflowNode } from './workflow.ts';

/** A field of a node, one setting, or the wires of one port. */
export type FieldPath = [field: string] | [group: 'settings' | 'next', name: string];

interface Wiring {
  from: string;
  port: string;
  targets: string[];
}

/** An operation as the commit log stores it. */
export type WorkflowOperation =
  | { op: 'insert'; node: WorkflowNode; index: number; incoming?: Wiring[] }
  | { op: 'remove'; id: string }
  | { op: 'set'; id: string; path: FieldPath; value?: unknown };

type WorkflowEdit = Edit<WorkflowOperation>;

export function keyOf(id: string, path: FieldPath): string {
  return fieldKey(id, path.join('.'));
}

export function openWorkflowEditor(workflow: Workflow): Editor<Workflow, WorkflowOperation> {
  return new WorkflowEditor(workflow);
}

class WorkflowEditor implements Editor<Workflow, WorkflowOperation> {
  document: Workflow;

  constructor(workflow: Workflow) {
    this.document = workflow;
  }

  apply(operation: WorkflowOperation): WorkflowEdit | undefined {
    switch (operation.op) {
      case 'insert':
        return this.insert(operation);
      case 'remove':
        return this.remove(operation.id);
      case 'set':
        return this.set(operation);
    }
  }

  private insert(operation: WorkflowOperation & { op: 'insert' }): WorkflowEdit {
    const { node, index, incoming = [] } = operation;
    const ids = new Set(this.document.nodes.map(({ id }) => id));
    if (ids.has(node.id)) throw new Error(`There is already a node "${node.id}".`);
    this.document = { ...this.document, nodes: this.document.nodes.toSpliced(index, 0, node) };
    const rewired = incoming.flatMap(({ from, port, targets }) =>
      ids.has(from) ? this.wire(from, port, targets) : [],
    );
    const inverse = { op: 'remove', id: node.id } as const;
    return { operation, inverse, writes: [node.id, ...rewired], change: changeOf('added', node) };
  }

  /** The wires into a node go with it, so no edit leaves one dangling. */
  private remove(id: string): WorkflowEdit {
    const { node, index } = this.find(id);
    this.document = { ...this.document, nodes: this.document.nodes.toSpliced(index, 1) };
    const incoming = this.document.nodes.flatMap(({ id: from, next = {} }) =>
      Object.entries(next).flatMap(([port, targets]) => (targets.includes(id) ? { from, port, targets } : [])),
    );
    const unwired = incoming.flatMap(({ from, port, targets }) => {
      const rest = targets.filter((target) => target !== id);
      return this.wire(from, port, rest.length > 0 ? rest : undefined);
    });
    return {
      operation: { op: 'remove', id },
      inverse: { op: 'insert', node, index, incoming },
      writes: [id, ...unwired],
      change: changeOf('removed', node),
    };
  }

  private wire(id: string, port: string, value: string[] | undefined): string[] {
    return this.set({ op: 'set', id, path: ['next', port], value })?.writes ?? [];
  }

  private set(operation: WorkflowOperation & { op: 'set' }): WorkflowEdit | undefined {
    const { id, path, value } = operation;
    const { node, index } = this.find(id);
    const before = valueAt(node, path);
    if (sameJson(before, value)) return undefined;
    let changed = withValueAt(node, path, value);
    if (isEmptyRecord(valueAt(changed, [path[0]]))) changed = withValueAt(changed, [path[0]], undefined);
    this.document = { ...this.document, nodes: this.document.nodes.with(index, changed) };
    return {
      operation,
      inverse: { op: 'set', id, path, value: before },
      writes: [keyOf(id, path)],
      change: { ...changeOf('changed', changed), fields: [(path[0] === 'settings' && path[1]) || path[0]] },
    };
  }

  private find(id: string): { node: WorkflowNode; index: number } {
    const index = this.document.nodes.findIndex((node) => node.id === id);
    const node = this.document.nodes[index];
    if (!node) throw new Error(`There is no node "${id}".`);
    return { node, index };
  }
}

function changeOf(action: Change['action'], { id, type, name = id }: WorkflowNode): Change {
  return { action, subject: `${type} "${name}"`, id };
}
