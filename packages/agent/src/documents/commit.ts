import type { Change } from '../tools/tool.ts';

export interface Author {
  kind: 'person' | 'agent';
  name?: string;
  /** Where there are accounts: the person who did it, or for whom it was done. */
  member?: string;
}

/** One applied operation. Keep edits small: undo keeps or reverts each one whole. */
export interface Edit<Operation> {
  operation: Operation;
  inverse: Operation;
  /** The keys that it wrote: `fieldKey(id, field)`, or an item's bare id if it created or removed that item. */
  writes: string[];
  change: Change;
}

export interface Commit<Operation> {
  revision: number;
  author: Author;
  /** The run that made it, or the name under which a person's edit can be undone. */
  turn?: string;
  /** The run that it undoes. */
  undoes?: string;
  /** The revision that it brings back. */
  restores?: number;
  /** Milliseconds since the epoch. */
  at: number;
  edits: Edit<Operation>[];
}

export interface Snapshot<Document> {
  document: Document;
  revision: number;
}

export interface DocumentStore<Document, Operation> {
  /** Rejects, with a message for people and models, if there is no such document. */
  read(id: string): Promise<Snapshot<Document>>;
  /** Oldest first. */
  commitsAfter(id: string, revision: number): Promise<Commit<Operation>[]>;
  /** Stores both or neither. Answers false, storing nothing, unless `commit.revision` is the next one. */
  append(id: string, commit: Commit<Operation>, document: Document): Promise<boolean>;
}

/** A store that a platform implements. `@mortise/agent/documents/contract` tests one. */
export interface DocumentHost<Document, Operation> extends DocumentStore<Document, Operation> {
  /** Calls `listener` once a new commit can be read, whoever made it. Answers the function that stops it. */
  watch(id: string, listener: () => void): () => void;
}

/** A working copy of a document. The document that it was opened on is never mutated. */
export interface Editor<Document, Operation> {
  readonly document: Document;
  /** Answers nothing if the operation changes nothing. Throws, having changed nothing, if it cannot apply. */
  apply(operation: Operation): Edit<Operation> | undefined;
}

export interface Batch<Document, Operation> {
  document: Document;
  edits: Edit<Operation>[];
}

/**
 * The one way to change a document. `prepare` turns the current snapshot into a batch, or throws to
 * refuse it; it runs again if another writer got in first. A batch with no edits is not a commit.
 */
export async function commitBatch<Document, Operation>(
  store: DocumentStore<Document, Operation>,
  id: string,
  origin: Pick<Commit<Operation>, 'author' | 'turn' | 'undoes' | 'restores'>,
  prepare: (snapshot: Snapshot<Document>) => Batch<Document, Operation> | Promise<Batch<Document, Operation>>,
): Promise<Commit<Operation> | undefined> {
  for (;;) {
    const snapshot = await store.read(id);
    const { document, edits } = await prepare(snapshot);
    if (edits.length === 0) return undefined;
    const commit = { ...origin, revision: snapshot.revision + 1, at: Date.now(), edits };
    if (await store.append(id, commit, document)) return commit;
  }
}

/** What some edits did to a document, with an item's changed fields gathered on one line. */
export function listChanges(document: string, edits: readonly Edit<unknown>[]): Change[] {
  const changes: Change[] = [];
  const changed = new Map<string | undefined, Change>();
  for (const { change } of edits) {
    const earlier = change.action === 'changed' ? changed.get(change.id) : undefined;
    if (earlier) {
      earlier.subject = change.subject;
      earlier.fields = [...new Set([...(earlier.fields ?? []), ...(change.fields ?? [])])];
      continue;
    }
    const line = { ...change, document };
    changes.push(line);
    if (change.action === 'changed') changed.set(change.id, line);
  }
  return changes;
}
