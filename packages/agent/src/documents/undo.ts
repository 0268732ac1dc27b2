import type { Change } from '../tools/tool.ts';
import {
  type Author,
  type Commit,
  commitBatch,
  type DocumentStore,
  type Edit,
  type Editor,
  listChanges,
} from './commit.ts';
import { KeySet } from './keys.ts';

export interface UndoResult<Operation> {
  /** Absent if nothing could be reverted. */
  commit?: Commit<Operation>;
  /** The turn's changes that stay, because reverting them would destroy later work. */
  kept: Change[];
}

/** Reverts what one turn did to a document, in one commit, and leaves everyone else's edits as they are. */
export async function undoTurn<Document, Operation>(
  store: DocumentStore<Document, Operation>,
  openEditor: (document: Document) => Editor<Document, Operation>,
  { id, turn, author }: { id: string; turn: string; author: Author },
): Promise<UndoResult<Operation>> {
  let kept: Edit<Operation>[] = [];
  const commit = await commitBatch(store, id, { author, undoes: turn }, async ({ document }) => {
    const log = await store.commitsAfter(id, 0);
    const editor = openEditor(document);
    const edits: Edit<Operation>[] = [];
    kept = [];
    for (const { edit, later } of standingEdits(log, turn)) {
      const reverted = revert(editor, edit, later);
      if (reverted === 'kept') kept.unshift(edit);
      else if (reverted) edits.push(reverted);
    }
    return { document: editor.document, edits };
  });
  return { commit, kept: listChanges(id, kept) };
}

/** The turn's edits, newest first, each with what others wrote after it. */
function* standingEdits<Operation>(
  log: Commit<Operation>[],
  turn: string,
): Generator<{ edit: Edit<Operation>; later: KeySet }> {
  // An undone turn and its undo cancel out, so turns can be undone one after another.
  const undone = new Set(log.flatMap((commit) => commit.undoes ?? []));
  const standing = log.filter((commit) => !commit.undoes && !(commit.turn && undone.has(commit.turn)));
  const writtenLater: string[][] = [];
  for (const commit of standing.reverse()) {
    if (commit.turn !== turn) {
      writtenLater.push(commit.edits.flatMap((edit) => edit.writes));
      continue;
    }
    const later = new KeySet(writtenLater.flat());
    for (const edit of [...commit.edits].reverse()) yield { edit, later };
  }
}

function revert<Operation>(
  editor: Editor<unknown, Operation>,
  edit: Edit<Operation>,
  later: KeySet,
): Edit<Operation> | 'kept' | undefined {
  let reverted: Edit<Operation> | undefined;
  try {
    reverted = editor.apply(edit.inverse);
  } catch {
    return 'kept'; // What the inverse refers to has since been removed.
  }
  // Only applying an inverse tells what it overwrites now: a subtree may have grown since.
  if (!reverted || later.overlapping(reverted.writes).length === 0) return reverted;
  editor.apply(reverted.inverse);
  return 'kept';
}
