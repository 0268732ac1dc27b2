export type { Author, Batch, Commit, DocumentStore, Edit, Editor, Snapshot } from './commit.ts';
export { commitBatch, listChanges } from './commit.ts';
export { unseenWrites } from './conflicts.ts';
export { fieldKey, KeySet, splitKey } from './keys.ts';
export { MemoryStore } from './memory-store.ts';
export { type UndoResult, undoTurn } from './undo.ts';
