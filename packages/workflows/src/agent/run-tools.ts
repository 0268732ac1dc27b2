import type { Tool, ToolContext, ToolOutput } from '@mortise/agent';
import { type Arguments, advertise, isRecord, optionalText } from '@mortise/agent/documents';
import type { WorkflowHost } from '../host/workflow-host.ts';
import { type RunLogs, showNodeRuns, showRun } from './run-log.ts';
import { testWorkflow } from './test-run.ts';
import { LIVE_TOOL, object, RUN_TOOL, TEST_TOOL, text, workflowIdOf } from './tool-parts.ts';

const TEST = { input: object, mocks: object, trigger: text, workflowId: text };

/** A live test is a tool of its own, so that it waits for approval wherever the tools are served. */
export function runTools(host: WorkflowHost, runs: RunLogs): Tool<Arguments>[] {
  async function test(args: Arguments, context: ToolContext, liveRevision?: number): Promise<ToolOutput> {
    const log = await testWorkflow(host, workflowIdOf(args, context), {
      trigger: optionalText(args.trigger),
      input: args.input ?? undefined,
      mocks: isRecord(args.mocks) ? args.mocks : undefined,
      liveRevision,
      signal: context.signal,
    });
    await runs.save(log);
    return { content: [{ type: 'text', text: showRun(log) }], isError: log.outcome?.error !== undefined };
  }

  return [
    {
      name: TEST_TOOL,
      title: 'Test the workflow',
      description:
        'Run the draft with no outside effect. Actions give samples, or mocks[nodeId]: an output or {error}.',
      inputSchema: advertise({ type: 'object', properties: TEST }),
      annotations: { readOnlyHint: true },
      callback: (args: Arguments, context: ToolContext) => test(args, context),
    },
    {
      name: LIVE_TOOL,
      title: 'Run the workflow for real',
      description: 'The same with real effects. Only if the user asks. Give the last revision.',
      inputSchema: advertise(
        { type: 'object', properties: { ...TEST, revision: { type: 'integer' } } },
        ({ revision }) => (Number.isInteger(revision) ? [] : ['"revision" is required: the one that you last saw.']),
      ),
      annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
      callback: (args: Arguments, context: ToolContext) => test(args, context, Number(args.revision)),
    },
    {
      name: RUN_TOOL,
      title: 'Read a run',
      description: "Read a run, by default the latest. nodeId: that node's input and output.",
      inputSchema: advertise({ type: 'object', properties: { runId: text, nodeId: text, workflowId: text } }),
      annotations: { readOnlyHint: true },
      async callback(args: Arguments, context: ToolContext): Promise<string> {
        const log = await runs.find(workflowIdOf(args, context), optionalText(args.runId));
        if (!log)
          throw new Error(`There is no such run. Leave runId out for the latest, or make one with ${TEST_TOOL}.`);
        const nodeId = optionalText(args.nodeId);
        return nodeId === undefined ? showRun(log) : showNodeRuns(log, nodeId);
      },
    },
  ];
}
