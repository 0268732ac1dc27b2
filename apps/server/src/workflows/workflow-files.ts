import path from 'node:path';
import type { Commit, Snapshot } from '@mortise/agent/documents';
import {
  builtinNodeTypes,
  externalEdits,
  readWorkflowFile,
  type Workflow,
  type WorkflowFile,
  type WorkflowHost,
  type WorkflowOperation,
} from '@mortise/workflows';
import { type FileFormat, FileStore, openFile } from '../files/file-store.ts';

const format: FileFormat<Workflow, WorkflowOperation, WorkflowFile> = {
  noun: 'workflow',
  parse: readWorkflowFile,
  documentOf: ({ workflow }) => workflow,
  externalEdits,
};

/** One workflow file to edit. Those beside it can be read by their file names, as sub-workflows, but not written. */
export class WorkflowFiles implements WorkflowHost {
  readonly nodeTypes = builtinNodeTypes;
  readonly id: string;
  private readonly store: FileStore<Workflow, WorkflowOperation, WorkflowFile>;
  private readonly folder: string;

  static async open(file: string): Promise<WorkflowFiles> {
    return new WorkflowFiles(new FileStore(file, format, await openFile(file, format)), path.dirname(file));
  }

  private constructor(store: WorkflowFiles['store'], folder: string) {
    this.id = store.id;
    this.store = store;
    this.folder = folder;
  }

  async read(id: string): Promise<Snapshot<Workflow>> {
    if (id === this.id) return this.store.read(id);
    const sibling = id === path.basename(id) ? await openFile(path.join(this.folder, id), format) : undefined;
    if (sibling?.text === undefined) throw new Error(`There is no file "${id}" beside ${this.id}.`);
    return { document: sibling.document, revision: 0 };
  }

  watch(id: string, listener: () => void): () => void {
    return this.store.watch(id, listener);
  }

  commitsAfter(id: string, revision: number): Promise<Commit<WorkflowOperation>[]> {
    return this.store.commitsAfter(id, revision);
  }

  append(id: string, commit: Commit<WorkflowOperation>, workflow: Workflow): Promise<boolean> {
    return this.store.append(id, commit, workflow);
  }
}
