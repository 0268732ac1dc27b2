import { createHash, randomUUID } from 'node:crypto';
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Sequence } from '../engine/engine-api.ts';

/** Each is hundreds of megabytes. */
const MOST_FILES = 3;

interface StoredFile {
  file: string;
  size: number;
  time: number;
}

/**
 * The model's memory of how prompts begin, on disk, so that a new process need not read that part again.
 * It is only a short cut: when a file cannot be written or loaded, the prompt is read as usual.
 *
 * llama.cpp aborts the process on a file that is cut short or comes from another model, and believes one that
 * was written over. So a file's name covers its size, its time and the model's `identity`, and a file that does
 * not match its name is never loaded.
 */
export class SavedPrefixes {
  private readonly folder: string;
  private readonly identity: string;

  constructor(folder: string, identity: string) {
    this.folder = folder;
    this.identity = identity;
  }

  /** The longest saved prefix of `tokens`. */
  async find(tokens: number[]): Promise<{ file: string; length: number } | undefined> {
    const files = await this.list().catch(() => []);
    return files
      .map((stored) => ({ ...stored, length: Number.parseInt(path.basename(stored.file), 10) }))
      .filter((stored) => stored.file === this.nameFor(tokens.slice(0, stored.length), stored))
      .sort((first, second) => second.length - first.length)[0];
  }

  /** If it fails, `sequence` is left empty. */
  async load(file: string, sequence: Sequence): Promise<void> {
    await sequence.clearHistory();
    await sequence.loadStateFromFile(file, { acceptRisk: true }).catch(() => rm(file, { force: true }));
  }

  /** `sequence` must hold exactly `prefix`. */
  async save(prefix: number[], sequence: Sequence): Promise<void> {
    const draft = path.join(this.folder, `${randomUUID()}.part`);
    try {
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      await sequence.saveStateToFile(draft);
      const handle = await open(draft, 'r+');
      await handle.sync().finally(() => handle.close());
      await rename(draft, this.nameFor(prefix, await inspect(draft)));

      const newestFirst = (await this.list()).sort((first, second) => second.time - first.time);
      await Promise.all(newestFirst.slice(MOST_FILES).map(({ file }) => rm(file, { force: true })));
    } catch {
      await rm(draft, { force: true }).catch(() => undefined);
    }
  }

  private nameFor(prefix: number[], { size, time }: StoredFile): string {
    const digest = createHash('sha256').update(`${this.identity} ${size} ${time} ${prefix}`).digest('hex');
    return path.join(this.folder, `${prefix.length}-${digest.slice(0, 32)}.state`);
  }

  private async list(): Promise<StoredFile[]> {
    const names = await readdir(this.folder);
    return Promise.all(names.map((name) => inspect(path.join(this.folder, name))));
  }
}

async function inspect(file: string): Promise<StoredFile> {
  const { size, mtimeMs } = await stat(file);
  return { file, size, time: mtimeMs };
}
