import { defineTool, type Tool, type ToolContext, type ToolOutput, ToolRegistry } from '@mortise/agent';
import { type Arguments, optionalText } from '@mortise/agent/documents';
import { CALL_TOOL, callTool } from '@mortise/agent/mcp';
import { type WorkflowAgent, workflowAgent } from '@mortise/workflows';
import { z } from 'zod';
import { listQuery } from '../../api/schemas.ts';
import { pageIdsByName } from '../../publishing/page-names.ts';
import type { Workspace } from '../../store/store.ts';
import { workflowName } from '../api/schemas.ts';
import type { Machine } from '../host.ts';
import { ID_PREFIX } from '../store/drafts.ts';
import { storedWorkflowHost } from '../stored-host.ts';

const OPEN_TOOL = 'open_workflow';
/** Recorded as a read, so it is shown again exactly when compaction has dropped it. */
const GUIDE = 'workflow guide';

const FROM_PAGES = `A page starts a workflow with <Form workflow="Name" table="…"/>, which sends its values as input and leaves the saving to the workflow, or in code with workflows.run('Name', input). The workflow needs a page_event trigger that names the page, and does nothing until the user activates it.`;
const IN_ONE_PLAN = `Ask for any address or other fact that you lack. Then write one plan, of up to 12 steps, with all its args: tables, the workflow, the page, then a test of each path. Its steps may name these tools; elsewhere use ${CALL_TOOL}:`;

/** For a conversation about a workflow. */
export function storedWorkflowAgent(workspace: Workspace, machine: Machine): WorkflowAgent {
  const agent = byName(workspace, machine);
  return {
    ...agent,
    tools: [...agent.tools, openTool(workspace, agent)],
    systemPrompt: `${agent.systemPrompt}\n${FROM_PAGES}`,
  };
}

/** For a conversation about a page, whose fixed prompt has room for two short tools. The rest comes with the first use. */
export function workflowToolsOnDemand(workspace: Workspace, machine: Machine): Tool[] {
  const agent = byName(workspace, machine);
  const guide = (): string => [rulesOf(agent), FROM_PAGES, IN_ONE_PLAN, ...definitionsOf(agent.tools)].join('\n');
  return [
    openTool(workspace, agent, guide),
    { ...callTool, description: 'Call a tool that a result told you of.' },
    ...agent.tools.map((tool) => ({ ...tool, unlisted: true })),
  ];
}

/** For an outside agent, which is sent every tool but may never see a server's instructions. */
export function workflowToolsForMcp(workspace: Workspace, machine: Machine): Tool[] {
  const agent = byName(workspace, machine);
  const list = defineTool({
    name: 'list_workflows',
    description: `The workflows, the last changed first. Begin work on one with ${OPEN_TOOL}.`,
    inputSchema: { cursor: listQuery.shape.cursor.describe('The `next` of an earlier answer.') },
    annotations: { readOnlyHint: true },
    callback: async ({ cursor }) => JSON.stringify(await workspace.workflows.list(100, cursor)),
  });
  const open = openTool(workspace, agent, () => `${rulesOf(agent)}\n${FROM_PAGES}`);
  // A live test has a `revision` of its own, which is the draft's.
  return [
    list,
    ...[open, ...agent.tools].map((tool) =>
      tool.annotations?.destructiveHint ? tool : { ...tool, tracksReads: true },
    ),
  ];
}

/** Its prompt without the first line, which says who the model is. */
function rulesOf({ systemPrompt }: WorkflowAgent): string {
  return systemPrompt.slice(systemPrompt.indexOf('\n') + 1);
}

/** The tools know a workflow by its id alone, so that a read under its name counts for a write under either. */
function byName(workspace: Workspace, machine: Machine): WorkflowAgent {
  const agent = workflowAgent(storedWorkflowHost(workspace, machine));
  const tools = agent.tools.map((tool) => ({
    ...tool,
    async callback(args: Arguments, context: ToolContext): Promise<string | ToolOutput> {
      const given = optionalText(args.workflowId) ?? optionalText(context.context.workflowId) ?? onlyOneRead(context);
      return tool.callback({ ...args, workflowId: given && (await workspace.workflows.summary(given)).id }, context);
    },
  }));
  return { ...agent, tools };
}

/** In this turn or, if it has read none, before it. Of several, none is meant by default. */
function onlyOneRead({ reads, runId }: ToolContext): string | undefined {
  const all = reads.filter(({ document }) => document.startsWith(ID_PREFIX));
  const now = all.filter(({ run }) => run === runId);
  const ids = new Set((now.length > 0 ? now : all).map(({ document }) => document));
  return ids.size === 1 ? [...ids][0] : undefined;
}

function openTool({ workflows, pages }: Workspace, agent: WorkflowAgent, guide?: () => string): Tool {
  const read = agent.tools.find(({ name }) => name === agent.openWith[0]) as Tool;

  async function describePage(pageId: unknown): Promise<string[]> {
    if (typeof pageId !== 'string') return [];
    const [name] = [...(await pageIdsByName(pages))].find(([, id]) => id === pageId) ?? [];
    return [
      name
        ? `The open page is called ${JSON.stringify(name)}.`
        : 'The open page needs a name of its own. Ask the user to rename it.',
    ];
  }

  return defineTool({
    name: OPEN_TOOL,
    title: 'Open a workflow',
    description:
      'For approvals, webhooks, schedules and other server logic: open or create a workflow, and get its tools. Call it alone, before you plan.',
    inputSchema: {
      type: 'object',
      properties: { name: { type: 'string' }, create: { type: 'boolean' } },
      required: ['name'],
    },
    annotations: { readOnlyHint: false, destructiveHint: false },
    async callback(args: Arguments, context: ToolContext): Promise<ToolOutput> {
      const { runId: run, reads } = context;
      const given = workflowName.min(1).safeParse(args.name);
      if (args.create && !given.success) throw new Error(`The name: ${z.prettifyError(given.error)}`);
      const name = given.data ?? String(args.name);
      const workflowId = args.create ? await workflows.create(name, run) : (await workflows.summary(name)).id;
      const shown = (await read.callback({ workflowId }, context)) as ToolOutput;
      const isGuideDue = guide !== undefined && !reads.some(({ document }) => document === GUIDE);
      const lead = [
        ...(isGuideDue ? [guide()] : []),
        ...(await describePage(context.context.pageId)),
        `workflowId: ${workflowId}`,
      ];
      const guideRead = isGuideDue ? [{ document: GUIDE, revision: 0, run, shown: [] }] : [];
      // The creation reaches the turn's list from the commit log. Reported here, it would set off the check of the page.
      const report = { changes: [], reads: [...guideRead, ...(shown._meta?.mortise?.reads ?? [])] };
      return {
        content: [{ type: 'text', text: lead.join('\n') }, ...(shown.content ?? [])],
        _meta: { mortise: report },
      };
    },
  });
}

function definitionsOf(tools: Tool[]): string[] {
  const registry = new ToolRegistry();
  for (const tool of tools) registry.register(tool);
  return registry
    .getLLMToolDefinitions()
    .map(
      ({ function: { name, description, parameters } }) =>
        `${name}(${Object.keys(parameters.properties ?? {}).join(', ')}): ${description}`,
    );
}
