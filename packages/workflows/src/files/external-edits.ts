import type { Edit } from '@mortise/agent/documents';
import { valueAt } from '@mortise/agent/documents';
import { type FieldPath, openWorkflowEditor, type WorkflowOperation } from '../document/editor.ts';
import type { Workflow, WorkflowNode } from '../document/workflow.ts';

/** What someone did to a workflow behind the host's back, as edits to log, so that the agent's rules protect it. */
export function externalEdits(before: Workflow, after: Workflow): Edit<WorkflowOperation>[] {
  const editor = openWorkflowEditor(before);
  const kept = new Set(after.nodes.map(({ id }) => id));
  const edits = before.nodes.flatMap(({ id }) => (kept.has(id) ? [] : (editor.apply({ op: 'remove', id }) ?? [])));
  for (const [index, node] of after.nodes.entries()) {
    const { id } = node;
    const old = editor.document.nodes.find((candidate) => candidate.id === id);
    const operations: WorkflowOperation[] = old
      ? [...pathsOf(old), ...pathsOf(node)].map((path) => ({ op: 'set', id, path, value: valueAt(node, path) }))
      : [{ op: 'insert', node, index }];
    edits.push(...operations.flatMap((operation) => editor.apply(operation) ?? []));
  }
  return edits;
}

function pathsOf(node: WorkflowNode): FieldPath[] {
  return Object.keys(node).flatMap((field): FieldPath[] =>
    field === 'settings' || field === 'next' ? Object.keys(node[field] ?? {}).map((name) => [field, name]) : [[field]],
  );
}
