import { access, chmod, chown, constants, readlink, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { randomId } from '../random-id.ts';
import { unlessAbsent } from './system-error.ts';

interface Options {
  /** By default, that of the file being replaced. */
  mode?: number;
  /** Asked once the new text is on disk, at the last moment when the file can still be left alone. */
  confirm?(): Promise<boolean>;
}

/**
 * Gives a file new text, all of it or none, through any symbolic links. Answers false if `confirm` did.
 * write-file-atomic is no substitute: on a full disk it puts a half-written file in place and reports success.
 */
export async function replaceFile(file: string, text: string, options: Options = {}): Promise<boolean> {
  const target = await followLinks(file);
  const old = await unlessAbsent(stat(target));
  // A rename needs only the folder's permission, and would override a file that was made read-only.
  if (old) await access(target, constants.W_OK);
  // Root passes that check whatever the mode.
  if (old && (old.mode & 0o222) === 0) throw new Error('it is read-only');
  const mode = options.mode ?? old?.mode;
  const draft = path.join(path.dirname(target), `.mortise-${randomId()}.tmp`);
  try {
    await writeFile(draft, text, { flag: 'wx', mode, flush: true });
    if (old && process.getuid?.() === 0) await chown(draft, old.uid, old.gid);
    if (mode !== undefined) await chmod(draft, mode);
    if (options.confirm && !(await options.confirm())) return false;
    await rename(draft, target);
    return true;
  } finally {
    await rm(draft, { force: true });
  }
}

/** Like `realpath`, but the file at the end need not exist yet. */
export async function followLinks(file: string): Promise<string> {
  const existing = await unlessAbsent(realpath(file));
  if (existing) return existing;
  const link = await unlessAbsent(readlink(file));
  return link ? followLinks(path.resolve(await realpath(path.dirname(file)), link)) : file;
}
