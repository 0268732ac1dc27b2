// A backup is gzipped JSON, one entry a line. gzip's checksum finds damage, and the last entry finds a cut.
import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { messageOf } from '@mortise/agent';
import { z } from 'zod';
import { failedWith, unlessAbsent } from '../files/system-error.ts';
import { randomId } from '../random-id.ts';
import { checkVersion } from '../store/migrations.ts';
import { isSettingName } from './setting-names.ts';

const header = z.object({ backupOf: z.literal('mortise'), storeVersion: z.int().positive() });
const row = z.array(z.union([z.string(), z.number(), z.null()]));
const entry = z.union([
  row,
  z.object({ table: z.string(), columns: z.array(z.string()) }),
  z.object({ setting: z.string().refine(isSettingName), text: z.string() }),
]);
const ending = z.object({ entries: z.int() });

export type Row = z.infer<typeof row>;
/** A row belongs to the table that was named last. */
export type Entry = z.infer<typeof entry>;

/** Under its name there is a whole backup or nothing. Only its owner can read it. */
export async function writeBackup(file: string, storeVersion: number, entries: AsyncIterable<Entry>): Promise<void> {
  if (await unlessAbsent(stat(file))) throw new Error('it exists already. Give another name');
  async function* lines(): AsyncGenerator<string> {
    let count = 0;
    let text = lineOf({ backupOf: 'mortise', storeVersion, at: new Date() });
    for await (const next of entries) {
      count++;
      text += lineOf(next);
      if (text.length < 2 ** 16) continue;
      yield text;
      text = '';
    }
    yield text + lineOf({ entries: count });
  }
  const draft = `${file}.${randomId()}.tmp`;
  try {
    await pipeline(lines, createGzip(), createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true }));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Reads it through, and answers the version of its store. Throws if it is damaged or newer. */
export async function checkBackup(file: string): Promise<number> {
  const entries = readBackup(file);
  let next = await entries.next();
  while (!next.done) next = await entries.next();
  return next.value;
}

export async function* readBackup(file: string): AsyncGenerator<Entry, number> {
  let version: number | undefined;
  let count = 0;
  let stated: number | undefined;
  for await (const value of valuesIn(file)) {
    if (version === undefined) {
      version = checkVersion(header.safeParse(value).data?.storeVersion ?? damaged('it does not begin like one'));
      continue;
    }
    if (stated !== undefined) damaged('it goes on after its end');
    const parsed = entry.safeParse(value).data;
    if (parsed) {
      count++;
      yield parsed;
    } else stated = ending.safeParse(value).data?.entries ?? damaged(`line ${count + 2} is not understood`);
  }
  return version !== undefined && stated === count ? version : damaged('part of it is missing');
}

async function* valuesIn(file: string): AsyncGenerator<unknown> {
  const input = createGunzip();
  // A failure also reaches the loop below, through `input`.
  pipeline(createReadStream(file), input).catch(() => {});
  try {
    for await (const line of createInterface({ input })) yield JSON.parse(line);
  } catch (error) {
    if (failedWith(error, 'ENOENT')) throw new Error('there is no such file');
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    // A parser's message may quote a secret.
    damaged(error instanceof SyntaxError ? 'a line is not JSON' : messageOf(error));
  } finally {
    input.destroy();
  }
}

function damaged(cause: string): never {
  throw new Error(`it is damaged, or is not a file from "mortise backup" (${cause})`);
}

/** JSON leaves two characters as they are which readline takes for the end of a line. */
function lineOf(value: unknown): string {
  return `${JSON.stringify(value).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;
}
