import { AgentRuntime, type ToolResult } from '@mortise/agent';
import { type Batch, undoTurn } from '@mortise/agent/documents';
import {
  type ContractCase,
  casesOf,
  demand,
  demandHolds,
  demandSame,
  documentContract,
  eventually,
  type Subject,
} from '@mortise/agent/documents/contract';
import { ScriptedModel } from '@mortise/agent/testing';
import { EDIT_TOOL } from '../agent/tool-parts.ts';
import { workflowAgent } from '../agent/workflow-agent.ts';
import { openWorkflowEditor, type WorkflowOperation } from '../document/editor.ts';
import type { Workflow, WorkflowNode } from '../document/workflow.ts';
import { editWorkflow } from '../edit/edit-workflow.ts';
import type { WorkflowHost } from './workflow-host.ts';

export type { ContractCase };

export interface WorkflowSubject extends Subject<WorkflowHost> {
  /** A node type of the catalog that has an `out` port, and a setting of it that takes any text. */
  sample: { type: string; setting: string };
  /** Changes a setting the way that a person does on this platform. By default, through `editWorkflow`. */
  setByHand?(nodeId: string, setting: string, value: string): unknown;
  /** Selects nodes the way that a person does. Needed if the host has `selection`. */
  select?(nodeIds: string[]): unknown;
}

const PERSON = { kind: 'person' } as const;
const [FIRST, SECOND] = ['contract1', 'contract2'];
const BY_HAND = 'by hand';

/** What a `WorkflowHost` must do. `open` answers a fresh one for each case; run them with `test(name, run)`. */
export function workflowHostContract(open: () => WorkflowSubject | Promise<WorkflowSubject>): ContractCase[] {
  const ofDocuments = documentContract<Workflow, WorkflowOperation>(async () => {
    const subject = await open();
    return { ...subject, change: (workflow: Workflow, n: number) => withNode(workflow, sampleNode(subject, `c${n}`)) };
  });
  const openWithSamples = async (): Promise<WorkflowSubject> => {
    const subject = await open();
    await edit(subject, [
      { op: 'add', ...sampleNode(subject, FIRST) },
      { op: 'add', ...sampleNode(subject, SECOND), after: FIRST },
    ]);
    return subject;
  };
  const ofWorkflows = casesOf(openWithSamples, {
    'a half-built draft keeps every field, and an ended path differs from an unwired one': async (subject) => {
      const fields = { name: '报销', retries: 2, timeout: 0.5, position: { x: -1, y: 2 }, next: { error: [] } };
      await edit(subject, [{ op: 'set', id: SECOND, ...fields }]);
      demandHolds(await nodeOf(subject, SECOND), { ...sampleNode(subject, SECOND), ...fields }, 'The node');
      demandSame((await nodeOf(subject, SECOND))?.next, fields.next, 'Its wires');
    },

    'a removed node is gone, with the wires into it': async (subject) => {
      demandHolds((await nodeOf(subject, FIRST))?.next, { out: [SECOND] }, 'The wires');
      await edit(subject, [{ op: 'remove', id: SECOND }]);
      demand(!JSON.stringify(await subject.host.read(subject.id)).includes(SECOND), 'Nothing may be left of the node.');
    },

    "a person's edit is announced, and logged as theirs": async (subject) => {
      const { host, id, sample } = subject;
      const { document, revision } = await host.read(id);
      const heard: true[] = [];
      const stop = host.watch(id, () => heard.push(true));
      await setByHand(subject)
        .then(() => eventually(() => heard.length > 0, "watch() must call its listener after a person's edit."))
        .finally(stop);
      const editor = openWorkflowEditor(document);
      for (const { author, edits } of await host.commitsAfter(id, revision)) {
        if (author.kind === 'person') for (const { operation } of edits) editor.apply(operation);
      }
      demand(
        editor.document.nodes.find((node) => node.id === FIRST)?.settings?.[sample.setting] === BY_HAND,
        "A person's edit must be in the log. Log externalEdits(before, after) as a commit whose author's kind is person.",
      );
    },

    "a person's edit wins over the agent's, and edits elsewhere do not conflict": async (subject) => {
      const [elsewhere, same] = await editAfterPerson(subject, [SECOND, FIRST]);
      demand(elsewhere?.isError === false, `An edit of another node was refused: ${elsewhere?.text}`);
      demand(same?.conflict, `The agent's edit must be refused as a conflict, but got: ${same?.text}`);
      demandHolds(await nodeOf(subject, FIRST), sampleNode(subject, FIRST, BY_HAND), "The person's node");
    },

    "undoing a turn keeps a person's later edit": async (subject) => {
      const { host, id } = subject;
      await editWorkflow(host, id, [{ op: 'remove', id: SECOND }], { author: { kind: 'agent' }, turn: 'contract' });
      await setByHand(subject);
      await undoTurn(host, openWorkflowEditor, { id, turn: 'contract', author: PERSON });
      const expected = [
        { ...sampleNode(subject, FIRST, BY_HAND), next: { out: [SECOND] } },
        sampleNode(subject, SECOND),
      ];
      demandHolds([await nodeOf(subject, FIRST), await nodeOf(subject, SECOND)], expected, 'The undone workflow');
    },

    'the selection, if the host has one, names nodes as read() does': async ({ host, id, select }) => {
      if (!host.selection) return;
      demand(select, 'The host has selection(), so the subject needs select().');
      await select([SECOND]);
      demandSame(await host.selection(id), [SECOND], 'The selection');
    },

    'the sandbox, if the host has one, keeps to the clock, the seed and the timeout': async ({ host: { sandbox } }) => {
      if (!sandbox) return;
      const evaluate = (body: string, timeoutMs = 10_000): Promise<unknown> =>
        sandbox.evaluate({ body, variables: { n: 1 }, now: 5, seed: 'seed', timeoutMs });
      demandSame(await evaluate('return [n + 1, Date.now(), typeof fetch]'), [2, 5, 'undefined'], 'The result');
      demandSame(await evaluate('return Math.random()'), await evaluate('return Math.random()'), 'A second draw');
      demand((await evaluate('for (;;);', 50).catch((error) => error)) instanceof Error, 'Late code must reject.');
    },
  });
  return [...ofDocuments, ...ofWorkflows];
}

function sampleNode({ sample: { type, setting } }: WorkflowSubject, id: string, value = `Sample ${id}`): WorkflowNode {
  return { id, type, settings: { [setting]: value } };
}

function withNode(workflow: Workflow, node: WorkflowNode): Batch<Workflow, WorkflowOperation> {
  const editor = openWorkflowEditor(workflow);
  const edits = [editor.apply({ op: 'insert', node, index: workflow.nodes.length }) ?? []].flat();
  return { document: editor.document, edits };
}

async function nodeOf({ host, id }: WorkflowSubject, nodeId: string): Promise<WorkflowNode | undefined> {
  return (await host.read(id)).document.nodes.find((node) => node.id === nodeId);
}

async function edit({ host, id }: WorkflowSubject, ops: unknown[]): Promise<void> {
  await editWorkflow(host, id, ops, { author: PERSON });
}

async function setByHand(subject: WorkflowSubject): Promise<void> {
  if (subject.setByHand) await subject.setByHand(FIRST, subject.sample.setting, BY_HAND);
  else await edit(subject, [{ op: 'set', ...sampleNode(subject, FIRST, BY_HAND) }]);
}

/** One turn of the real agent: it reads the workflow, a person edits it, and it writes to each of these nodes. */
async function editAfterPerson(subject: WorkflowSubject, ids: string[]): Promise<ToolResult[]> {
  const replies = ids.map((id, index) => async () => {
    if (index === 0) await setByHand(subject);
    return { calls: [{ name: EDIT_TOOL, arguments: { ops: [{ op: 'set', ...sampleNode(subject, id, 'Theirs') }] } }] };
  });
  const model = new ScriptedModel([...replies, { text: 'Done.' }]);
  const results: ToolResult[] = [];
  await new AgentRuntime({ ...workflowAgent(subject.host), model }).run('Edit it.', [], {
    context: { workflowId: subject.id },
    onEvent: (event) => void (event.type === 'tool_call_end' && results.push(event.result)),
  });
  return results.filter(({ name }) => name === EDIT_TOOL);
}
