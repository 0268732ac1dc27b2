import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '@mortise/agent';
import type { Commit, DocumentHost, Edit, Snapshot } from '@mortise/agent/documents';
import { readText } from '../page-file/read-text.ts';
import { followLinks, replaceFile } from './replace-file.ts';
import { unlessAbsent } from './system-error.ts';

const WATCH_MS = 250;

interface Writable<Document> {
  /** The file's text with this document in it. */
  write(document: Document): string;
}

/** How one kind of document is kept in a file. */
export interface FileFormat<Document, Operation, Parsed> {
  noun: string;
  /** No text is a new document. Throws if the text is not of this kind. */
  parse(text: string | undefined, previous?: Parsed): Parsed;
  documentOf(parsed: Parsed): Document;
  externalEdits(before: Document, after: Document): Edit<Operation>[];
}

/** What the file held when we last read or wrote it. */
export interface Contents<Document, Parsed> {
  text: string | undefined;
  parsed: Parsed;
  document: Document;
}

/**
 * One document in a file that others may edit too. Every read and write first looks at the file, and what
 * someone changed there joins the log as a person's commit, so the usual rules protect it.
 */
export class FileStore<Document, Operation, Parsed extends Writable<Document>>
  implements DocumentHost<Document, Operation>
{
  /** The document's id for tools. */
  readonly id: string;
  protected contents: Contents<Document, Parsed>;
  private readonly file: string;
  private readonly format: FileFormat<Document, Operation, Parsed>;
  private readonly log: Commit<Operation>[] = [];
  /** By revision, a digest of the text, which unlike the revision means the same to another process. */
  private readonly digests: string[];
  private readonly listeners = new Set<() => void>();
  private queue: Promise<unknown> = Promise.resolve();

  /** `contents` come from `openFile`. */
  constructor(file: string, format: FileFormat<Document, Operation, Parsed>, contents: Contents<Document, Parsed>) {
    this.id = path.basename(file);
    this.file = file;
    this.format = format;
    this.contents = contents;
    this.digests = [digest(contents.text)];
  }

  digestAt(revision: number): string | undefined {
    return this.digests[revision];
  }

  /** The last revision at which the file had this digest. */
  revisionOf(wanted: string): number | undefined {
    const revision = this.digests.lastIndexOf(wanted);
    return revision < 0 ? undefined : revision;
  }

  read(id: string): Promise<Snapshot<Document>> {
    return this.inTurn(id, async () => {
      await this.catchUp();
      return { document: this.contents.document, revision: this.log.length };
    });
  }

  commitsAfter(id: string, revision: number): Promise<Commit<Operation>[]> {
    return this.inTurn(id, async () => this.log.slice(revision));
  }

  append(id: string, commit: Commit<Operation>, document: Document): Promise<boolean> {
    return this.inTurn(id, async () => {
      if (commit.revision !== this.log.length + 1) return false;
      const { text: before, parsed } = this.contents;
      const text = parsed.write(document);
      try {
        const confirm = async (): Promise<boolean> => (await readText(this.file)) === before;
        if (!(await replaceFile(this.file, text, { confirm }))) return false;
      } catch (cause) {
        throw new Error(`${this.file} could not be written, and is as it was: ${messageOf(cause)}`, { cause });
      }
      this.record(commit, { text, parsed, document });
      return true;
    });
  }

  watch(id: string, listener: () => void): () => void {
    // Polling, because editors save by replacing a file, which ends a watch on it.
    // A file that cannot be read, as when it is half saved, is for the next read to report.
    const timer = setInterval(() => this.read(id).catch(() => {}), WATCH_MS).unref();
    const notify = (): void => listener();
    this.listeners.add(notify);
    return () => {
      clearInterval(timer);
      this.listeners.delete(notify);
    };
  }

  /** Resolves once no write is under way. */
  async settled(): Promise<void> {
    await this.queue;
  }

  private async catchUp(): Promise<void> {
    const contents = await load(this.file, this.format, this.contents);
    if (contents === this.contents) return;
    // Even with no edit to the document it is a revision: the rest of the file may have changed.
    const edits = this.format.externalEdits(this.contents.document, contents.document);
    this.record({ revision: this.log.length + 1, author: { kind: 'person' }, at: Date.now(), edits }, contents);
  }

  private record(commit: Commit<Operation>, contents: Contents<Document, Parsed>): void {
    this.log.push(commit);
    this.digests.push(digest(contents.text));
    this.contents = contents;
    for (const listener of this.listeners) listener();
  }

  /** One at a time, or a read could take our own write for someone else's. */
  private inTurn<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
    const { noun } = this.format;
    if (id !== this.id)
      return Promise.reject(new Error(`There is no ${noun} "${id}". Leave ${noun}Id out to use ${this.id}.`));
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }
}

/** Rejects if the file cannot be read in this format. An absent file is an empty document until the first commit. */
export async function openFile<Document, Parsed>(
  file: string,
  format: FileFormat<Document, unknown, Parsed>,
): Promise<Contents<Document, Parsed>> {
  const contents = await load(file, format);
  const folder = path.dirname(await followLinks(file));
  if (!(await unlessAbsent(stat(folder)))) throw new Error(`${file} cannot be created: there is no folder ${folder}.`);
  return contents;
}

async function load<Document, Parsed>(
  file: string,
  format: FileFormat<Document, unknown, Parsed>,
  previous?: Contents<Document, Parsed>,
): Promise<Contents<Document, Parsed>> {
  try {
    const text = await readText(file);
    if (previous && text === previous.text) return previous;
    const parsed = format.parse(text, previous?.parsed);
    return { text, parsed, document: format.documentOf(parsed) };
  } catch (cause) {
    throw new Error(`${file} cannot be read as a ${format.noun}, and was left as it is. ${messageOf(cause)}`, {
      cause,
    });
  }
}

function digest(text = ''): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 12);
}
