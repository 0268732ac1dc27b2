import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Sequence } from '../engine/engine-api.ts';

/** Each is hundreds of megabytes. */
const MOST_FILES = 3;

/**
 * The model's memory of how prompts begin, on disk, so that a new process need not read that part again.
 * It is only a short cut: when a file cannot be written or loaded, the prompt is read as usual.
 */
export class SavedPrefixes {
  private readonly folder: string;
  private readonly identity: string;

  /** Loading another model's state can crash the process, so `identity` must tell apart all that shapes it. */
  constructor(folder: string, identity: string) {
    this.folder = folder;
    this.identity = identity;
  }

  /** The length of the longest saved prefix of `tokens`, or 0. */
  async longest(tokens: number[]): Promise<number> {
    const names = await readdir(this.folder).catch(() => []);
    const lengths = names
      .filter((name) => name === this.nameOf(tokens.slice(0, Number.parseInt(name, 10))))
      .map((name) => Number.parseInt(name, 10));
    return Math.max(0, ...lengths);
  }

  async load(prefix: number[], sequence: Sequence): Promise<void> {
    const file = path.join(this.folder, this.nameOf(prefix));
    await sequence.clearHistory();
    try {
      await sequence.loadStateFromFile(file, { acceptRisk: true });
    } catch {
      await rm(file, { force: true });
    }
  }

  /** `sequence` must hold exactly `prefix`. */
  async save(prefix: number[], sequence: Sequence): Promise<void> {
    const draft = path.join(this.folder, `${randomUUID()}.part`);
    try {
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      await sequence.saveStateToFile(draft);
      await rename(draft, path.join(this.folder, this.nameOf(prefix)));
      await this.dropOldest();
    } catch {
      await rm(draft, { force: true }).catch(() => undefined);
    }
  }

  private nameOf(prefix: number[]): string {
    const digest = createHash('sha256').update(this.identity).update(Uint32Array.from(prefix)).digest('hex');
    return `${prefix.length}-${digest.slice(0, 32)}.state`;
  }

  private async dropOldest(): Promise<void> {
    const files = (await readdir(this.folder)).map((name) => path.join(this.folder, name));
    const dated = await Promise.all(files.map(async (file) => ({ file, time: (await stat(file)).mtimeMs })));
    dated.sort((first, second) => second.time - first.time);
    await Promise.all(dated.slice(MOST_FILES).map(({ file }) => rm(file, { force: true })));
  }
}
