import { isRecord, own } from '@mortise/agent/documents';
import { builtinNodeTypes, ERROR_PORT, type NodeType, portsOf, type WorkflowNode } from '@mortise/workflows';

const TYPES = new Map(builtinNodeTypes.map((type) => [type.type, type]));

export function typeOf({ type }: Pick<WorkflowNode, 'type'>): NodeType | undefined {
  return TYPES.get(type);
}

export function isTrigger(node: Pick<WorkflowNode, 'type'>): boolean {
  return typeOf(node)?.group === 'trigger';
}

/** All but the error port. For a type that is not known here, those that are wired. */
export function namedPorts(node: WorkflowNode): string[] {
  const type = typeOf(node);
  const ports = type ? portsOf(type, node.settings) : Object.keys(node.next ?? {});
  return [...new Set(ports)].filter((port) => port !== ERROR_PORT);
}

export function allPorts(node: WorkflowNode): string[] {
  return isTrigger(node) ? namedPorts(node) : [...namedPorts(node), ERROR_PORT];
}

/** The setting that says most about a node: the first that is set. */
export function gistOf(node: WorkflowNode): string {
  const names = Object.keys(typeOf(node)?.settings ?? {});
  const value = names.map((name) => own(node.settings, name)).find((set) => set !== undefined);
  if (isRecord(value)) return Object.keys(value).join(', ');
  if (typeof value === 'number') return `${value}${node.type === 'delay' ? ' s' : ''}`;
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  return text
    .slice(0, 200)
    .replace(/^\{\{([^{}]*)\}\}$/, '$1')
    .replace(/^https:\/\//, '')
    .trim();
}
