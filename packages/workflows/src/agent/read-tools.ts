import type { Tool, ToolContext, ToolOutput } from '@mortise/agent';
import { type Arguments, advertise, answer, offer, optionalText, toList } from '@mortise/agent/documents';
import { describeType } from '../definition/describe.ts';
import type { WorkflowCatalog } from '../document/host.ts';
import { find } from '../edit/apply-request.ts';
import type { WorkflowHost } from '../host/workflow-host.ts';
import { validateWorkflow } from '../validate/validate.ts';
import { showNodes, showProblems } from './show-workflow.ts';
import { READ_TOOL, TYPES_TOOL, text, workflowIdOf } from './tool-parts.ts';

export function readTool(host: WorkflowHost): Tool<Arguments> {
  return {
    name: READ_TOOL,
    title: 'Read the workflow',
    description:
      'Read the workflow and its problems. nodeId: that node in full. No workflowId means the open one, in every tool.',
    inputSchema: advertise({ type: 'object', properties: { nodeId: text, workflowId: text } }),
    annotations: { readOnlyHint: true },
    async callback(args: Arguments, context: ToolContext): Promise<ToolOutput> {
      const id = workflowIdOf(args, context);
      const { document: workflow, revision } = await host.read(id);
      const read = { document: id, revision, run: context.runId };
      const nodeId = optionalText(args.nodeId);
      if (nodeId !== undefined) return answer(showNodes([find(workflow, nodeId)], Infinity), read);

      const given = id === context.context.workflowId ? context.context.selection : undefined;
      const chosen = new Set(toList(given ?? (await host.selection?.(id))));
      const selected = workflow.nodes.filter((node) => chosen.has(node.id));
      // "This" in a request is the selection, so it comes first, where the budget reaches it.
      const nodes = showNodes([...selected, ...workflow.nodes.filter((node) => !chosen.has(node.id))]);
      const selection = selected.length > 0 ? [`Selected: ${selected.map((node) => node.id).join(', ')}`] : [];
      const body = nodes.text
        ? [nodes.text, ...selection, ...showProblems(await validateWorkflow(workflow, host))]
        : ['No nodes yet.'];
      const lines = [`Revision ${revision}.`, ...body, ...(await showResources(host))];
      return answer({ text: lines.join('\n'), shown: nodes.shown }, read);
    },
  };
}

async function showResources(catalog: WorkflowCatalog): Promise<string[]> {
  const { fields: _, ...resources } = (await catalog.resources?.()) ?? {};
  return Object.entries(resources)
    .filter(([, names]) => names.length > 0)
    .map(([kind, names]) => `Known ${kind}s: ${names.slice(0, 30).join(', ')}${names.length > 30 ? ', …' : ''}`);
}

export function typesTool({ nodeTypes }: WorkflowCatalog): Tool<Arguments> {
  return {
    name: TYPES_TOOL,
    title: 'Look up node types',
    description: 'The settings of node types in detail.',
    inputSchema: advertise({
      type: 'object',
      properties: { types: { type: 'array', items: text } },
      required: ['types'],
    }),
    annotations: { readOnlyHint: true },
    callback: ({ types }: Arguments): string =>
      toList(types)
        .map((name) => {
          const type = nodeTypes.findLast((known) => known.type === name);
          const names = nodeTypes.map((known) => known.type);
          return type ? describeType(type) : `There is no type "${name}". ${offer(String(name), names)}`;
        })
        .join('\n'),
  };
}
