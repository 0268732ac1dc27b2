import { isRecord, requireJson, rewriteJson, valueAt } from '@mortise/agent/documents';
import { findNodeAtLocation, parseTree, type Node as Syntax } from 'jsonc-parser';
import { shapeFault } from '../document/shape.ts';
import { emptyWorkflow, limits, type Workflow, type WorkflowNode } from '../document/workflow.ts';

export interface WorkflowFile {
  workflow: Workflow;
  /** The file's text with this workflow in it, and everything else as it was. */
  write(workflow: Workflow): string;
}

/** No text is a new workflow. Throws if it is no workflow; what is wrong inside one is for the validator. */
export function readWorkflowFile(text = ''): WorkflowFile {
  if (text.length > limits.length) throw new Error(`It is over ${limits.length} characters, too large for a workflow.`);
  const mark = text.startsWith('\ufeff') ? '\ufeff' : '';
  const json = text.trim() ? text.slice(mark.length) : `${JSON.stringify(emptyWorkflow(), null, 2)}\n`;
  requireJson(json, limits.jsonDepth + 5);
  const workflow = requireWorkflow(JSON.parse(json));

  function write(edited: Workflow): string {
    const syntax = parseTree(json) as Syntax;
    const written = findNodeAtLocation(syntax, ['nodes'])?.children ?? [];
    const origins = new Map(workflow.nodes.map(({ id }, index) => [id, written[index]]));
    const nodes = new Set<object>(edited.nodes);
    const trace = (value: object): { value: object; origin: Syntax | undefined } | undefined =>
      nodes.has(value) ? { value, origin: origins.get((value as WorkflowNode).id) } : undefined;
    return mark + rewriteJson(json, syntax, edited, trace);
  }
  return { workflow, write };
}

function requireWorkflow(value: unknown): Workflow {
  const nodes = valueAt(value, ['nodes']);
  if (!isRecord(value) || !Array.isArray(nodes)) throw new Error('It is not a workflow, which has a list of "nodes".');
  const foreign = ['edges', 'connections'].find((field) => field in value);
  if (foreign) throw new Error(`It has "${foreign}", as other tools' workflows do. Here each node lists its "next".`);
  if (nodes.length > limits.nodes) throw new Error(`It has more than ${limits.nodes} nodes. Use sub-workflows.`);
  for (const [index, node] of nodes.entries()) {
    const fault = shapeFault(node);
    if (fault) throw new Error(`In nodes[${index}], ${fault}`);
  }
  return { ...value, nodes };
}
