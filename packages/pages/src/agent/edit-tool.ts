import { type JsonSchema, messageOf, type Tool, type ToolContext, type ToolOutput } from '@mortise/agent';
import { editAsAgent, MOST_FAULTS } from '@mortise/agent/documents';
import { askHost, formFaults, workOut } from '../edit/edit-page.ts';
import { catalogOf, type PageHost } from '../host/page-host.ts';
import { screenCode } from '../host/screen-code.ts';
import { reportEdits } from './edit-report.ts';
import { objectTo } from './guard.ts';
import { knowledgeOf } from './knowledge.ts';
import { type Arguments, advertise, EDIT_TOOL, failure, pageIdOf, READ_TOOL } from './tool-parts.ts';

const DESCRIPTION = `Edit the page. ops apply in order, all or none.
insert: markup, with parent (at its end), before or after; by default at the end of the page
set: id, with text, props, loop or condition. Each given prop is replaced whole; null deletes; "{state.x}" is code
replace: id, markup; only a subtree that you have read in full or wrote
move: id, with parent, before or after
remove: id
page: theme, state, methods, lifeCycles, dataSource merge by key (functions as source text); addCss adds rules; css replaces the sheet
markup is JSX, one or more elements, with no code that builds elements: <A loop={state.list} condition={item.on} onClick={() => save()}>{item.name}</A>. Ids are generated; give one only to use it in a later op. Copy @handle values as they are. Leave $locked subtrees alone.`;

const UNAPPROVED =
  "Refused: this canvas runs code unconfined, so these need the user's approval, which this call lacks:";

const text = { type: 'string' };
const object = { type: 'object' };

const OPERATION: JsonSchema = {
  type: 'object',
  properties: {
    op: { type: 'string', enum: ['insert', 'set', 'replace', 'move', 'remove', 'page'] },
    ...{ id: text, parent: text, before: text, after: text, markup: text },
    ...{ text, props: object, loop: text, condition: text },
    ...{
      theme: object,
      state: object,
      methods: object,
      lifeCycles: object,
      dataSource: object,
      addCss: text,
      css: text,
    },
  },
  required: ['op'],
};

export function editTool(host: PageHost): Tool<Arguments> {
  return {
    name: EDIT_TOOL,
    title: 'Edit the page',
    description: DESCRIPTION,
    inputSchema: advertise(
      { type: 'object', properties: { pageId: text, ops: { type: 'array', items: OPERATION } }, required: ['ops'] },
      ({ ops }) => formFaults(ops),
    ),
    // Every batch is recorded with its inverse.
    annotations: { readOnlyHint: false, destructiveHint: false },
    ...(!host.isolatesCode && {
      // If the batch cannot even be tried, the call fails without troubling the person.
      needsApprovalFor: (args: Arguments, context: Partial<ToolContext>) =>
        bringsCode(host, args, context).catch(() => false),
    }),
    // A host stores a commit whole or not at all, so an error too means that nothing changed.
    callback: (args: Arguments, context: ToolContext): Promise<ToolOutput> =>
      edit(host, args, context).catch((error) => failure(`Nothing was changed: ${messageOf(error)}`)),
  };
}

/** Whether a batch would be committed, and would bring new code to the page. */
async function bringsCode(host: PageHost, args: Arguments, call: Partial<ToolContext>): Promise<boolean> {
  const { context = {}, reads = [], runId = '' } = call;
  const id = pageIdOf(args, { context });
  const batch = workOut(await host.read(id), args.ops, await catalogOf(host, id), 'agent');
  if (screenCode(batch.before, batch.page).found.length === 0) return false;
  const ofPage = reads.filter(({ document }) => document === id);
  return ofPage.some(({ run }) => run === runId) && !objectTo(batch, await knowledgeOf(host, id, ofPage, runId));
}

async function edit(host: PageHost, args: Arguments, context: ToolContext): Promise<ToolOutput> {
  const id = pageIdOf(args, context);
  return editAsAgent(host, id, context, `read the page first, with ${READ_TOOL}`, async (snapshot, reads) => {
    const knowledge = await knowledgeOf(host, id, reads, context.runId);
    const batch = workOut(snapshot, args.ops, await catalogOf(host, id), 'agent');
    await askHost(host, batch);
    const objection = objectTo(batch, knowledge);
    if (objection) return { ...objection, isError: true };
    if (!batch.changesPage) {
      return { text: ['No change: the page was already like that.', ...batch.notes.slice(0, 3)].join(' '), shown: [] };
    }
    const code = host.isolatesCode || context.approved ? [] : screenCode(batch.before, batch.page).found;
    if (code.length > 0)
      return { text: [UNAPPROVED, ...code.slice(0, MOST_FAULTS)].join('\n'), shown: [], isError: true };
    const report = reportEdits(batch, snapshot.revision + 1, knowledge);
    return { ...report, batch: { document: batch.page, edits: batch.edits } };
  });
}
