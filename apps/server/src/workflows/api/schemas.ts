// What crosses the HTTP API for workflows. The studio imports the types alone, so nothing here may need Node.
//
// GET    /api/workflows                  listQuery → workflowList
// POST   /api/workflows                  newWorkflowRequest → 201 workflowDetail
// GET    /api/workflows/{id}             → workflowDetail
// PATCH  /api/workflows/{id}             renameWorkflowRequest → workflowDetail
// DELETE /api/workflows/{id}             → 204
// POST   /api/workflows/{id}/edits       editRequest → workflowEditResponse
// POST   /api/workflows/{id}/undo        undoRequest → undoResponse
// GET    /api/workflows/{id}/problems    → problemList
// PUT    /api/workflows/{id}/activation  activationRequest → workflowDetail
// DELETE /api/workflows/{id}/activation  → workflowDetail
// GET    /api/workflows/{id}/events      ?revision= → a stream of WorkflowEvent
// POST   /api/workflows/{id}/tests       testRequest → 201 runDetail
// POST   /api/workflows/{id}/runs        startRequest → 202 runSummary
// GET    /api/workflows/{id}/runs        listQuery → runList
// GET    /api/workflow-runs/{id}         runQuery → runDetail
// POST   /api/workflow-runs/{id}/cancel  → runSummary
// POST   /api/workflow-runs/{id}/retry   → runSummary
// GET    /api/approvals                  listQuery → approvalList
// POST   /api/approvals/{id}             decision → 204
// GET    /api/workflow-resources         → resourceList
// GET    /api/secrets                    → secretList
// PUT    /api/secrets/{name}             secretRequest → 204
// DELETE /api/secrets/{name}             → 204
// POST   /api/conversations              { workflowId } starts one about a workflow, and GET ?workflowId= lists them
import type { Commit } from '@mortise/agent/documents';
import type { Problem, Workflow, WorkflowOperation } from '@mortise/workflows';
import { z } from 'zod';
import { editResponse } from '../../api/schemas.ts';

const time = z.number().describe('Milliseconds since the epoch.');
const next = z.string().optional().describe('If there are more: the `cursor` that lists them.');
const graph = z.custom<Workflow>().meta({ type: 'object', description: 'Its nodes, each with the wires out of it.' });

export const workflowName = z
  .string()
  .trim()
  .max(200)
  .regex(/^(?!wf_)\P{Cc}*$/u, 'must be one line, and not start with wf_')
  .describe('Pages and other workflows call it by this, so no two share one. If empty, the first request names it.');
export const newWorkflowRequest = z.object({ name: workflowName.optional() });
export const renameWorkflowRequest = z.object({ name: workflowName });

export const workflowSummary = z
  .object({
    id: z.string().describe('It starts with wf_, and is the `document` of its changes in a turn.'),
    name: z.string(),
    updatedAt: time,
    revision: z.number().describe("The draft's."),
    activeRevision: z.number().nullable().describe('The one that triggers run, or null if it is not active.'),
  })
  .meta({ id: 'WorkflowSummary' });
export type WorkflowSummary = z.infer<typeof workflowSummary>;

export const workflowList = z.object({ workflows: z.array(workflowSummary).describe('The last changed first.'), next });
export type WorkflowList = z.infer<typeof workflowList>;

export const workflowDetail = workflowSummary
  .extend({
    workflow: graph,
    conversationId: z.string(),
    hookPath: z.string().describe('A webhook node is called at this path, a slash and its id. Keep it secret.'),
  })
  .meta({ id: 'WorkflowDetail' });
export type WorkflowDetail = z.infer<typeof workflowDetail>;

const problem = z.custom<Problem>().meta({ type: 'object', description: '{ code, blocks, node?, message }' });
export const problemList = z.object({ revision: z.number(), problems: z.array(problem) });
export type ProblemList = z.infer<typeof problemList>;

export const workflowEditResponse = editResponse.extend({ problems: z.array(problem) });
export type WorkflowEditResponse = z.infer<typeof workflowEditResponse>;

export const activationRequest = z.object({
  revision: z.number().describe('The draft that you have looked at. If it has changed since, nothing is activated.'),
});

export const startRequest = z.object({
  trigger: z.string().optional().describe("A trigger node's id. By default the first."),
  input: z.unknown().optional(),
});
export type StartRequest = z.infer<typeof startRequest>;

export const testRequest = startRequest.extend({
  mocks: z.record(z.string(), z.unknown()).optional().describe('Outputs that stand in for nodes, by id.'),
  liveRevision: z.number().optional().describe('Makes the effects real, provided that the draft is at this revision.'),
});
export type TestRequest = z.infer<typeof testRequest>;

const status = z.enum(['running', 'waiting', 'completed', 'failed', 'cancelled']);
/** Of a run or a node. `waiting` is for a delay or a person. */
export type Status = z.infer<typeof status>;

export const runSummary = z
  .object({
    id: z.string(),
    workflowId: z.string(),
    revision: z.number(),
    source: z.enum(['manual', 'page', 'webhook', 'schedule', 'test']),
    status,
    startedAt: time,
    endedAt: time.nullable(),
    error: z.object({ node: z.string().optional(), message: z.string() }).nullable(),
  })
  .meta({ id: 'WorkflowRun' });
export type RunSummary = z.infer<typeof runSummary>;

export const runList = z.object({ runs: z.array(runSummary).describe('The newest first.'), next });
export type RunList = z.infer<typeof runList>;

export const nodeRun = z
  .object({
    key: z.string().describe("The run's id and the path to the node, such as RUN/each[3]/save."),
    workflow: z.string().describe("The run's `workflowId`, or the name of a sub-workflow."),
    node: z.string(),
    status,
    at: time.describe('When it took this status.'),
    input: z.unknown().optional().describe('Its settings, evaluated. Past 64 kB of JSON, the start of that text.'),
    output: z.unknown().optional().describe('Cut short as `input` is.'),
    port: z.string().optional().describe('The one that it left by.'),
    error: z.string().optional(),
    tries: z.number().optional(),
    simulated: z.boolean().optional(),
  })
  .meta({ id: 'NodeRun' });
export type NodeRun = z.infer<typeof nodeRun>;

export const runQuery = z.object({ node: z.string().optional().describe('Only the passes through this node.') });

export const runDetail = runSummary
  .extend({
    workflow: graph.describe('As it was for this run.'),
    nodes: z.array(nodeRun).describe('In order. Of more than 500, the first and the last 250.'),
    omitted: z.number(),
  })
  .meta({ id: 'WorkflowRunDetail' });
export type RunDetail = z.infer<typeof runDetail>;

export const approval = z
  .object({
    id: z.string(),
    workflowId: z.string(),
    workflowName: z.string(),
    runId: z.string(),
    node: z.string(),
    message: z.string(),
    approver: z.string().nullable(),
    askedAt: time,
  })
  .meta({ id: 'Approval' });
export type Approval = z.infer<typeof approval>;

export const approvalList = z.object({ approvals: z.array(approval).describe('Unanswered, the newest first.'), next });
export type ApprovalList = z.infer<typeof approvalList>;

export const decision = z.object({ approved: z.boolean(), comment: z.string().trim().max(2000).optional() });
export type Decision = z.infer<typeof decision>;

const names = z.array(z.string());
/** What a setting with `names` can be set to. */
export const resourceList = z.object({
  secret: names,
  table: names,
  tool: names,
  workflow: names,
  page: names,
  fields: z.record(z.string(), names).describe('By table.'),
});
export type ResourceList = z.infer<typeof resourceList>;

export const secretList = z.object({ secrets: z.array(z.object({ name: z.string(), hosts: names })) });
export type SecretList = z.infer<typeof secretList>;

export const secretRequest = z.object({
  value: z.string().trim().max(16_000),
  hosts: z.array(z.string().trim()).min(1).max(20).describe('The only ones that it is ever sent to.'),
});
export type SecretRequest = z.infer<typeof secretRequest>;

/** The commits after `revision`, one `synced`, and then all kinds as they happen. It ends if the workflow is deleted. */
export type WorkflowEvent =
  | { event: 'commit'; data: Commit<WorkflowOperation> }
  | { event: 'synced'; data: WorkflowSummary }
  /** It was renamed, activated or deactivated. */
  | { event: 'workflow'; data: WorkflowSummary }
  /** `nodes` has, by id, those of the workflow's own nodes whose status has changed since the run's last event. */
  | { event: 'run'; data: RunSummary & { nodes: Record<string, Status> } };
