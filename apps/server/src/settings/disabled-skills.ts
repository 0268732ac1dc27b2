import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { replaceFile } from '../files/replace-file.ts';
import { unlessAbsent } from '../files/system-error.ts';

// One name a line. It is apart from the skills, because their folders may be shared or read-only.
const FILE = 'disabled-skills.txt';

export async function readDisabledSkills(folder: string): Promise<string[]> {
  const text = (await unlessAbsent(readFile(path.join(folder, FILE), 'utf8'))) ?? '';
  return text.split('\n').flatMap((line) => line.trim() || []);
}

export async function setSkillDisabled(folder: string, name: string, disabled: boolean): Promise<void> {
  const others = (await readDisabledSkills(folder)).filter((other) => other !== name);
  await replaceFile(path.join(folder, FILE), [...others, ...(disabled ? [name] : []), ''].join('\n'));
}
