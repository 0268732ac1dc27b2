import { messageOf, type Tool, type ToolContext, type ToolOutput } from '@mortise/agent';
import {
  type Arguments,
  advertise,
  editAsAgent,
  explainFaults,
  failure,
  KeySet,
  splitKey,
  unseenWrites,
  type Verdict,
} from '@mortise/agent/documents';
import type { WorkflowOperation } from '../document/editor.ts';
import type { WorkflowStore } from '../document/host.ts';
import type { Workflow } from '../document/workflow.ts';
import { type TriedBatch, tryBatch } from '../edit/edit-workflow.ts';
import { showNodes, showProblems } from './show-workflow.ts';
import { ADD_TOOL, EDIT_TOOL, object, READ_TOOL, text, workflowIdOf } from './tool-parts.ts';

const DESCRIPTION = `Edit the workflow. ops apply all or none; build a whole workflow in one call.
add: id, type, settings, next. after ("node" or "node.port") puts it into an existing path
set: id, with what changes. settings and next merge by key; null deletes
remove: id
next maps ports to node ids, even ones added later: {"out":"save"}, {"true":"ask","false":[]}. [] ends a path. timeout is in seconds.`;

const NODE = { id: text, type: text, settings: object, next: object, after: text };
const OPERATION = {
  type: 'object',
  properties: {
    op: { type: 'string', enum: ['add', 'set', 'remove'] },
    ...{ ...NODE, name: text, retries: { type: 'integer' }, timeout: { type: 'number' } },
  },
  required: ['op', 'id'],
};

/** Every batch is recorded with its inverse, and changes only the draft. */
const annotations = { readOnlyHint: false, destructiveHint: false };

export function editTool(store: WorkflowStore): Tool<Arguments> {
  const properties = { ops: { type: 'array', items: OPERATION }, workflowId: text };
  return {
    name: EDIT_TOOL,
    title: 'Edit the workflow',
    description: DESCRIPTION,
    inputSchema: advertise({ type: 'object', properties, required: ['ops'] }),
    annotations,
    callback: (args: Arguments, context: ToolContext) => edit(store, args, args.ops, context),
  };
}

export function addTool(store: WorkflowStore): Tool<Arguments> {
  return {
    name: ADD_TOOL,
    title: 'Add a node',
    description: 'Add one node, as the add op does.',
    inputSchema: advertise({ type: 'object', properties: { ...NODE, workflowId: text }, required: ['id', 'type'] }),
    annotations,
    callback: ({ workflowId, ...node }: Arguments, context: ToolContext) =>
      edit(store, { workflowId }, [{ ...node, op: 'add' }], context),
  };
}

async function edit(store: WorkflowStore, args: Arguments, ops: unknown, context: ToolContext): Promise<ToolOutput> {
  try {
    const id = workflowIdOf(args, context);
    return await editAsAgent(
      store,
      id,
      context,
      `read the workflow first, with ${READ_TOOL}`,
      async (snapshot, reads) => {
        const batch = await tryBatch(snapshot.document, ops, store);
        const unseen = await unseenWrites(store, id, reads, context.runId);
        return objectTo(batch, snapshot.document, unseen) ?? report(batch, snapshot.revision + 1);
      },
    );
  } catch (error) {
    return failure(`Nothing was changed: ${messageOf(error)}`);
  }
}

function objectTo(
  batch: TriedBatch,
  before: Workflow,
  unseen: string[],
): Verdict<Workflow, WorkflowOperation> | undefined {
  // Where a person dragged a node is not shown to the model, and is no reason to keep the node.
  const guarded = new KeySet(unseen.filter((key) => splitKey(key).field !== 'position'));
  const ids = new Set(guarded.overlapping(batch.edits.flatMap(({ writes }) => writes)).map((key) => splitKey(key).id));
  const clashes = before.nodes.filter(({ id }) => ids.has(id));
  if (batch.faults.length + clashes.length === 0) return undefined;

  const current = showNodes(clashes, Infinity);
  const warning = 'Someone else has changed the workflow. Keep their work unless the request overrides it. Now:';
  return {
    text: [explainFaults(batch.faults), ...(clashes.length > 0 ? [warning, current.text] : [])].join('\n'),
    shown: current.shown,
    isError: true,
    conflict: batch.faults.length === 0,
  };
}

function report(batch: TriedBatch, revision: number): Verdict<Workflow, WorkflowOperation> {
  const { document, edits, problems } = batch;
  if (edits.length === 0) return { text: 'No change: the workflow was already like that.', shown: [] };
  return {
    text: [`Saved as a draft, not yet tested. Revision ${revision}.`, ...showProblems(problems)].join('\n'),
    shown: edits.flatMap(({ writes }) => writes),
    batch: { document, edits },
  };
}
