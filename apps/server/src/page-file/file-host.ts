import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '@mortise/agent';
import type { Commit, Snapshot } from '@mortise/agent/documents';
import { catalog as builtInCatalog } from '@mortise/materials/catalog';
import {
  type Catalog,
  externalEdits,
  type Page,
  type PageFile,
  type PageHost,
  type PageOperation,
  readPageFile,
} from '@mortise/pages';
import { followLinks, replaceFile } from '../files/replace-file.ts';
import { unlessAbsent } from '../files/system-error.ts';
import { readText } from './read-text.ts';

/** What the file held when we last read or wrote it. */
interface Contents {
  text: string | undefined;
  parsed: PageFile;
}

/**
 * One page in a file that others may edit too. Every read and write first looks at the file, and what
 * someone changed there joins the log as a person's commit, so the usual rules protect it.
 */
export class FileHost implements PageHost {
  /** The page's id for tools. */
  readonly id: string;
  private readonly file: string;
  private readonly log: Commit<PageOperation>[] = [];
  /** By revision, a digest of the text, which unlike the revision means the same to another process. */
  private readonly digests: string[];
  private contents: Contents;
  private queue: Promise<unknown> = Promise.resolve();

  /** Rejects if the file cannot be read as a page. An absent file is an empty page until the first commit. */
  static async open(file: string): Promise<FileHost> {
    const contents = await load(file);
    const folder = path.dirname(await followLinks(file));
    if (!(await unlessAbsent(stat(folder))))
      throw new Error(`${file} cannot be created: there is no folder ${folder}.`);
    return new FileHost(file, contents);
  }

  private constructor(file: string, contents: Contents) {
    this.id = path.basename(file);
    this.file = file;
    this.contents = contents;
    this.digests = [digest(contents.text)];
  }

  get catalog(): Catalog {
    return this.contents.parsed.catalog;
  }

  digestAt(revision: number): string | undefined {
    return this.digests[revision];
  }

  /** The last revision at which the file had this digest. */
  revisionOf(wanted: string): number | undefined {
    const revision = this.digests.lastIndexOf(wanted);
    return revision < 0 ? undefined : revision;
  }

  read(id: string): Promise<Snapshot<Page>> {
    return this.inTurn(id, async () => {
      await this.catchUp();
      return { document: this.contents.parsed.page, revision: this.log.length };
    });
  }

  commitsAfter(id: string, revision: number): Promise<Commit<PageOperation>[]> {
    return this.inTurn(id, async () => this.log.slice(revision));
  }

  append(id: string, commit: Commit<PageOperation>, page: Page): Promise<boolean> {
    return this.inTurn(id, async () => {
      if (commit.revision !== this.log.length + 1) return false;
      const { text: before, parsed } = this.contents;
      const text = parsed.write(page);
      try {
        const confirm = async (): Promise<boolean> => (await readText(this.file)) === before;
        if (!(await replaceFile(this.file, text, { confirm }))) return false;
      } catch (cause) {
        throw new Error(`${this.file} could not be written, and is as it was: ${messageOf(cause)}`, { cause });
      }
      this.record(commit, { text, parsed: { ...parsed, page } });
      return true;
    });
  }

  /** Resolves once no write is under way. */
  async settled(): Promise<void> {
    await this.queue;
  }

  private async catchUp(): Promise<void> {
    const contents = await load(this.file, this.contents);
    if (contents === this.contents) return;
    // Even with no edit to the page it is a revision: the rest of the file may have changed.
    const edits = externalEdits(this.contents.parsed.page, contents.parsed.page);
    this.record({ revision: this.log.length + 1, author: { kind: 'person' }, at: Date.now(), edits }, contents);
  }

  private record(commit: Commit<PageOperation>, contents: Contents): void {
    this.log.push(commit);
    this.digests.push(digest(contents.text));
    this.contents = contents;
  }

  /** One at a time, or a read could take our own write for someone else's. */
  private inTurn<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
    if (id !== this.id)
      return Promise.reject(new Error(`There is no page "${id}". Leave pageId out to use ${this.id}.`));
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }
}

async function load(file: string, previous?: Contents): Promise<Contents> {
  try {
    const text = await readText(file);
    if (previous && text === previous.text) return previous;
    return { text, parsed: readPageFile(text, builtInCatalog, previous?.parsed) };
  } catch (cause) {
    throw new Error(`${file} cannot be read as a page, and was left as it is. ${messageOf(cause)}`, { cause });
  }
}

function digest(text = ''): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 12);
}
