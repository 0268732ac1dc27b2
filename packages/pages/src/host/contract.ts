import { AgentRuntime, type RunResult, type ToolResult } from '@mortise/agent';
import { type Batch, undoTurn } from '@mortise/agent/documents';
import {
  type ContractCase,
  casesOf,
  demand,
  demandHolds,
  documentContract,
  eventually,
  type Subject,
} from '@mortise/agent/documents/contract';
import { ScriptedModel } from '@mortise/agent/testing';
import { pageAgent } from '../agent/page-agent.ts';
import { EDIT_TOOL } from '../agent/tool-parts.ts';
import { applyCommit, openPageEditor } from '../document/editor.ts';
import { childNodes, subtreeIds, walkNodes } from '../document/nodes.ts';
import type { PageOperation } from '../document/operations.ts';
import type { Page, PageNode } from '../document/page.ts';
import { editPage } from '../edit/edit-page.ts';
import type { PageHost } from './page-host.ts';

export type { ContractCase };

export interface PageSubject extends Subject<PageHost> {
  /** A component of the catalog that may stand directly in the page, and a prop of it that takes any string. */
  sample: { componentName: string; prop: string };
  /** Sets a prop the way that a person does on this platform. By default, through `editPage`. */
  setByHand?(nodeId: string, prop: string, value: string): unknown;
  /** Selects nodes the way that a person does. Needed if the host has `selection`. */
  select?(nodeIds: string[]): unknown;
}

const PERSON = { kind: 'person' } as const;
const [FIRST, SECOND] = ['contract1', 'contract2'];

/** What a `PageHost` must do. `open` answers a fresh one for each case; run them with `test(name, run)`. */
export function pageHostContract(open: () => PageSubject | Promise<PageSubject>): ContractCase[] {
  const ofDocuments = documentContract<Page, PageOperation>(async () => {
    const subject = await open();
    return { ...subject, change: (page: Page, variant: number) => withNode(page, sampleNode(subject, `c${variant}`)) };
  });
  const ofPages = casesOf(open, {
    'every node has an id of its own': async (subject) => {
      const ids = subtreeIds([await withSamples(subject)]);
      demand(
        ids.every((id) => typeof id === 'string' && id !== ''),
        'read() must give every node an id.',
      );
      demand(new Set(ids).size === ids.length, 'read() must give no id to two nodes.');
    },

    'every kind of operation takes effect, and nodes keep their ids': async (subject) => {
      const { prop } = subject.sample;
      await withSamples(subject);
      const moved = await edit(subject, [
        { op: 'set', id: FIRST, props: { [prop]: 'changed' } },
        { op: 'move', id: SECOND, before: FIRST },
      ]);
      const expected = [{ id: SECOND }, { id: FIRST, props: { [prop]: 'changed' } }];
      demandHolds(childNodes(moved).slice(-2), expected, 'The end of the page after set and move');
      const page = await edit(subject, [
        { op: 'remove', id: SECOND },
        { op: 'set', id: FIRST, props: { [prop]: null } },
        { op: 'page', state: { contract: 1 } },
      ]);
      demand(!find(page, SECOND), 'A removed node must be gone.');
      demand(find(page, FIRST)?.props?.[prop] === undefined, 'A deleted prop must be gone.');
      demandHolds(page.state, { contract: 1 }, "The page's state");
    },

    'a batch with a fault changes nothing': async (subject) => {
      const before = await withSamples(subject);
      const ops = [FIRST, 'no-such-node'].map((id) => ({ op: 'remove', id }));
      demand((await edit(subject, ops).catch((error) => error)) instanceof Error, 'The batch must be refused.');
      demandHolds(await read(subject), before, 'The page after a refused batch');
    },

    "a person's edit is announced, and logged so that it replays": async (subject) => {
      const { host, id, sample } = subject;
      await withSamples(subject);
      const before = await host.read(id);
      let isHeard = false;
      const stop = host.watch(id, () => {
        isHeard = true;
      });
      try {
        await setByHand(subject, FIRST, 'by hand');
        await eventually(() => isHeard, "watch() must call its listener after a person's edit.");
      } finally {
        stop();
      }
      const commits = await host.commitsAfter(id, before.revision);
      demand(commits.length > 0, "A person's edit must be in the log. Log externalEdits(before, after) as a commit.");
      demand(
        commits.every(({ author }) => author.kind === 'person'),
        "Its author's kind must be person.",
      );
      const replayed = commits.reduce(applyCommit, before.document);
      demandHolds(find(replayed, FIRST)?.props, { [sample.prop]: 'by hand' }, 'The replayed node');
      demandHolds(await read(subject), replayed, 'The page, beside its replayed log,');
    },

    "a person's edit wins over the agent's, and edits elsewhere do not conflict": async (subject) => {
      const { prop } = subject.sample;
      await withSamples(subject);
      const set = (id: string): unknown[] => [{ op: 'set', id, props: { [prop]: 'by the agent' } }];
      const { writes } = await turn(subject, [set(SECOND), set(FIRST)], () => setByHand(subject, FIRST, 'by hand'));
      demand(writes[0]?.isError === false, `An edit of another node was refused: ${writes[0]?.text}`);
      demand(writes[1]?.conflict, `The agent's edit must be refused as a conflict, but got: ${writes[1]?.text}`);
      demandHolds(find(await read(subject), FIRST)?.props, { [prop]: 'by hand' }, "The person's node");
    },

    "undoing a turn keeps a person's later edit": async (subject) => {
      const { host, id, sample } = subject;
      await withSamples(subject);
      await editPage(host, id, [{ op: 'remove', id: SECOND }], { author: { kind: 'agent' }, turn: 'contract' });
      await setByHand(subject, FIRST, 'by hand');
      await undoTurn(host, openPageEditor, { id, turn: 'contract', author: PERSON });
      const expected = [{ id: FIRST, props: { [sample.prop]: 'by hand' } }, sampleNode(subject, SECOND)];
      demandHolds(childNodes(await read(subject)).slice(-2), expected, 'The end of the page after the undo');
    },

    'new code waits for approval unless the host isolates it': async (subject) => {
      const { isolatesCode } = subject.host;
      demand(typeof isolatesCode === 'boolean', 'isolatesCode must be true or false.');
      await withSamples(subject);
      const { status } = await turn(subject, [[{ op: 'set', id: FIRST, condition: '{Date.now() > 0}' }]]);
      const hasCode = JSON.stringify(await read(subject)).includes('Date.now() > 0');
      demandHolds(
        { status, hasCode },
        { status: isolatesCode ? 'completed' : 'waiting', hasCode: isolatesCode },
        'The run',
      );
    },

    'the selection, if the host has one, names nodes as read() does': async (subject) => {
      const { host, id } = subject;
      if (!host.selection) return;
      demand(subject.select, 'The host has selection(), so the subject needs select().');
      await withSamples(subject);
      for (const ids of [[SECOND], []]) {
        await subject.select(ids);
        demandHolds(await host.selection(id), ids, 'The selection');
      }
    },
  });
  return [...ofDocuments, ...ofPages];
}

function sampleNode({ sample: { componentName, prop } }: PageSubject, id: string): PageNode {
  return { componentName, id, props: { [prop]: `Sample ${id}` } };
}

function withNode(page: Page, node: PageNode): Batch<Page, PageOperation> {
  const editor = openPageEditor(page);
  const added = editor.apply({ op: 'insert', node, to: { parent: page.id } });
  return { document: editor.document, edits: added ? [added] : [] };
}

function withSamples(subject: PageSubject): Promise<Page> {
  return edit(subject, [{ op: 'insert', markup: [FIRST, SECOND].map((id) => sampleNode(subject, id)) }]);
}

async function read({ host, id }: PageSubject): Promise<Page> {
  return (await host.read(id)).document;
}

async function edit(subject: PageSubject, ops: unknown[]): Promise<Page> {
  await editPage(subject.host, subject.id, ops, { author: PERSON });
  return read(subject);
}

async function setByHand(subject: PageSubject, id: string, value: string): Promise<void> {
  const { prop } = subject.sample;
  await (subject.setByHand
    ? subject.setByHand(id, prop, value)
    : edit(subject, [{ op: 'set', id, props: { [prop]: value } }]));
}

function find(page: Page, id: string): PageNode | undefined {
  return [...walkNodes(page)].find((node) => node.id === id);
}

/** One turn of the real agent, whose model writes these batches. `meanwhile` happens after it has read the page. */
async function turn(
  { host, id }: PageSubject,
  batches: unknown[][],
  meanwhile?: () => Promise<void>,
): Promise<{ status: RunResult['status']; writes: ToolResult[] }> {
  const replies = batches.map((ops, index) => async () => {
    if (index === 0) await meanwhile?.();
    return { calls: [{ name: EDIT_TOOL, arguments: { ops } }] };
  });
  const model = new ScriptedModel([...replies, { text: 'Done.' }]);
  const writes: ToolResult[] = [];
  const { status } = await new AgentRuntime({ ...pageAgent(host), model, builtinTools: false }).run('Edit it.', [], {
    context: { pageId: id },
    onEvent: (event) => {
      if (event.type === 'tool_call_end' && event.result.name === EDIT_TOOL) writes.push(event.result);
    },
  });
  return { status, writes };
}
