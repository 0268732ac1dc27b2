import type { Commit, DocumentHost, Snapshot } from './commit.ts';

/** Documents and their commit logs, held in memory. */
export class MemoryStore<Document, Operation> implements DocumentHost<Document, Operation> {
  private readonly entries = new Map<string, { document: Document; log: Commit<Operation>[] }>();
  private readonly watchers = new Set<{ id: string; listener: () => void }>();

  constructor(documents: Record<string, Document>) {
    for (const [id, document] of Object.entries(documents)) this.entries.set(id, { document, log: [] });
  }

  async read(id: string): Promise<Snapshot<Document>> {
    const { document, log } = this.entry(id);
    return { document, revision: log.length };
  }

  async commitsAfter(id: string, revision: number): Promise<Commit<Operation>[]> {
    return this.entry(id).log.slice(revision);
  }

  async append(id: string, commit: Commit<Operation>, document: Document): Promise<boolean> {
    const entry = this.entry(id);
    if (commit.revision !== entry.log.length + 1) return false;
    entry.log.push(commit);
    entry.document = document;
    for (const watcher of [...this.watchers]) if (watcher.id === id) watcher.listener();
    return true;
  }

  watch(id: string, listener: () => void): () => void {
    const watcher = { id, listener };
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  private entry(id: string): { document: Document; log: Commit<Operation>[] } {
    const entry = this.entries.get(id);
    if (!entry) throw new Error(`There is no document "${id}". There are: ${[...this.entries.keys()].join(', ')}.`);
    return entry;
  }
}
