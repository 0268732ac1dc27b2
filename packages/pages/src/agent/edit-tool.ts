import type { JsonSchema, Read, Tool, ToolContext, ToolOutput } from '@mortise/agent';
import { type Author, commitBatch, listChanges, splitKey, unseenWrites } from '@mortise/agent/documents';
import type { PageHost } from '../document/operations.ts';
import { workOut } from '../edit/edit-page.ts';
import { joinExcerpts } from '../outline/excerpt.ts';
import { reportEdits } from './edit-report.ts';
import { type Knowledge, objectTo } from './guard.ts';
import {
  type Arguments,
  advertise,
  answer,
  EDIT_TOOL,
  failure,
  optionalText,
  pageIdOf,
  READ_TOOL,
} from './tool-parts.ts';

const DESCRIPTION = `Edit the page. ops apply in order, all or none.
insert: markup, with parent (at its end), before or after; by default at the end of the page
set: id, with text, props, loop or condition. Each given prop is replaced whole; null deletes; "{state.x}" is code
replace: id, markup; only a subtree that you have read in full or wrote
move: id, with parent, before or after
remove: id
page: theme, state, methods, lifeCycles, dataSource merge by key (functions as source text); addCss adds rules; css replaces the sheet
markup is JSX, with no code that builds elements: <A loop={state.list} condition={item.on} onClick={() => save()}>{item.name}</A>. Ids are generated; give one only to use it in a later op. Copy @handle values as they are.`;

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

export function editTool(host: PageHost, stateless: boolean): Tool<Arguments> {
  const revision = { type: 'integer', description: 'The revision that you last read' };
  return {
    name: EDIT_TOOL,
    title: 'Edit the page',
    description: DESCRIPTION,
    inputSchema: advertise({
      type: 'object',
      properties: { pageId: text, ...(stateless && { revision }), ops: { type: 'array', items: OPERATION } },
      required: ['ops'],
    }),
    // Every batch is recorded with its inverse.
    annotations: { readOnlyHint: false, destructiveHint: false },
    callback: (args: Arguments, context: ToolContext): Promise<ToolOutput> => edit(host, args, context, stateless),
  };
}

async function edit(host: PageHost, args: Arguments, context: ToolContext, stateless: boolean): Promise<ToolOutput> {
  const document = pageIdOf(args, context);
  const run = context.runId;
  const reads = context.reads.filter((read) => read.document === document);
  const hasRead = reads.some((read) => read.run === run);
  const quoted = stateless && !hasRead ? Number(optionalText(args.revision)) : Number.NaN;
  const unread = failure(
    `Refused: read the page first, with ${READ_TOOL}${stateless ? ', and pass the revision that it prints' : ''}.`,
  );
  if (!hasRead && !(Number.isInteger(quoted) && quoted >= 0)) return unread;

  let output = unread;
  const author = (context.context.author as Author | undefined) ?? { kind: 'agent' };
  await commitBatch(host, document, { author, turn: run }, async (snapshot) => {
    const nothing = { document: snapshot.document, edits: [] };
    const read = { document, revision: snapshot.revision, run };
    if (quoted > snapshot.revision) return nothing;

    const basis = hasRead ? reads : [{ document, revision: quoted, run, shown: [] }];
    const knowledge = know(basis, await unseenWrites(host, document, basis, run), !hasRead);
    context.signal.throwIfAborted();
    const batch = workOut(snapshot, args.ops, host.catalog);
    const objection = objectTo(batch, knowledge);
    if (objection) {
      const revisionLine = stateless && `Revision ${snapshot.revision}.`;
      output = answer(joinExcerpts([objection, revisionLine]), read, { isError: true, conflict: objection.conflict });
      return nothing;
    }
    if (!batch.changesPage) {
      const lines = ['No change: the page was already like that.', ...batch.notes.slice(0, 3)];
      output = { content: [{ type: 'text', text: lines.join(' ') }], _meta: { mortise: { changes: [] } } };
      return nothing;
    }
    const revision = snapshot.revision + 1;
    output = answer(
      reportEdits(batch, revision, knowledge),
      { ...read, revision },
      { changes: listChanges(document, batch.edits) },
    );
    return { document: batch.page, edits: batch.edits };
  });
  return output;
}

function know(reads: readonly Read[], unseen: string[], isStateless: boolean): Knowledge {
  const shown = new Set(reads.flatMap((read) => read.shown));
  return { unseen, isStateless, wasShown: (key) => isStateless || shown.has(key) || shown.has(splitKey(key).id) };
}
