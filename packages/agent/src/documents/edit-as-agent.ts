import type { Read } from '../messages/message.ts';
import type { ToolContext, ToolOutput } from '../tools/tool.ts';
import { type Author, type Batch, commitBatch, type DocumentStore, listChanges, type Snapshot } from './commit.ts';
import { answer, failure, type Shown } from './tool-parts.ts';

/** What to tell the model, and the batch to commit if there is one. */
export interface Verdict<Document, Operation> extends Shown {
  batch?: Batch<Document, Operation>;
  isError?: boolean;
  /** It is refused only because of a person's edit. */
  conflict?: boolean;
}

/**
 * A tool's write. It is refused, with `howToRead`, unless the model was shown the document in this run.
 * `judge` gets every read of the document, and runs again if another writer got in first.
 */
export async function editAsAgent<Document, Operation>(
  store: DocumentStore<Document, Operation>,
  document: string,
  context: ToolContext,
  howToRead: string,
  judge: (snapshot: Snapshot<Document>, reads: readonly Read[]) => Promise<Verdict<Document, Operation>>,
): Promise<ToolOutput> {
  const run = context.runId;
  const reads = context.reads.filter((read) => read.document === document);
  let output = failure(`Refused: ${howToRead}.`);
  if (!reads.some((read) => read.run === run)) return output;

  const author = (context.context.author as Author | undefined) ?? { kind: 'agent' };
  await commitBatch(store, document, { author, turn: run }, async (snapshot) => {
    const { batch, isError, conflict, ...shown } = await judge(snapshot, reads);
    context.signal.throwIfAborted();
    const edits = batch?.edits ?? [];
    const revision = snapshot.revision + (edits.length > 0 ? 1 : 0);
    output = answer(shown, { document, revision, run }, { isError, conflict, changes: listChanges(document, edits) });
    return batch ?? { document: snapshot.document, edits };
  });
  return output;
}
