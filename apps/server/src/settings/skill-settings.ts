import { mkdir, readFile, rename, stat } from 'node:fs/promises';
import path from 'node:path';
import { describeProblem, parseSkill, type Skill } from '@mortise/agent/skills';
import type { Equipment } from '../agent/equipment.ts';
import type { SkillChange, SkillList } from '../api/settings-schemas.ts';
import { replaceFile } from '../files/replace-file.ts';
import { unlessAbsent } from '../files/system-error.ts';
import { notFound, Refusal } from '../refusal.ts';
import { readDisabledSkills, setSkillDisabled } from './disabled-skills.ts';

/** How the studio changes a workspace's skills. */
export interface SkillSettings {
  list(): Promise<SkillList>;
  read(name: string): Promise<string>;
  add(text: string): Promise<void>;
  change(name: string, change: SkillChange): Promise<void>;
  remove(name: string): Promise<void>;
}

export function folderSkills(equipment: Equipment): SkillSettings {
  return {
    list: () => listSkills(equipment),
    read: (name) => readSkill(equipment, name),
    add: (text) => addSkill(equipment, text),
    change: (name, change) => changeSkill(equipment, name, change),
    remove: (name) => removeSkill(equipment, name),
  };
}

async function listSkills(equipment: Equipment): Promise<SkillList> {
  const [{ list, problems }, disabled] = await Promise.all([
    equipment.allSkills(),
    readDisabledSkills(equipment.folder),
  ]);
  const skills = list.map(({ name, description, path }) => ({
    name,
    description,
    path,
    disabled: disabled.includes(name),
    editable: isOwn(equipment, path),
  }));
  return { folder: equipment.ownSkills, skills, problems: problems.map(describeProblem) };
}

async function readSkill(equipment: Equipment, name: string): Promise<string> {
  return readFile(await locate(equipment, name), 'utf8');
}

async function addSkill(equipment: Equipment, text: string): Promise<void> {
  const { name } = await validate(equipment, text, '');
  const file = path.join(equipment.ownSkills, name, 'SKILL.md');
  if (await unlessAbsent(stat(file)))
    throw new Refusal('invalid_request', `${file} exists already. Choose another name.`);
  await mkdir(path.dirname(file), { recursive: true });
  await replaceFile(file, text);
}

async function changeSkill(equipment: Equipment, name: string, { text, disabled, was }: SkillChange): Promise<void> {
  await locate(equipment, name);
  const wasDisabled = (await readDisabledSkills(equipment.folder)).includes(name);
  let newName = name;
  if (text !== undefined) {
    const file = await locateOwn(equipment, name);
    newName = (await validate(equipment, text, name)).name;
    const saved = await readFile(file, 'utf8');
    if (was !== undefined && was !== saved) {
      throw new Refusal('changed_meanwhile', `${file} changed after you opened it. Copy your text, and open it again.`);
    }
    await replaceFile(file, saved.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text);
  }
  if (newName !== name) await setSkillDisabled(equipment.folder, name, false);
  await setSkillDisabled(equipment.folder, newName, disabled ?? wasDisabled);
}

/** Its folder may hold files that the studio never showed, so it is moved aside and not deleted. */
async function removeSkill(equipment: Equipment, name: string): Promise<void> {
  const folder = path.dirname(await locateOwn(equipment, name));
  const aside = path.join(equipment.folder, 'removed-skills');
  await mkdir(aside, { recursive: true });
  await rename(folder, path.join(aside, `${path.basename(folder)}-${Date.now()}`));
  await setSkillDisabled(equipment.folder, name, false);
}

async function validate(equipment: Equipment, text: string, own: string): Promise<Skill> {
  return validSkill(
    text,
    own,
    (await equipment.allSkills(false)).list.map(({ name }) => name),
  );
}

/** `own` is the name that the skill has had until now. */
export function validSkill(text: string, own: string, taken: string[]): Skill {
  const { skill, problems } = parseSkill(text, own);
  if (!skill || problems.length > 0) {
    const causes = problems.map(({ line, message }) => (line ? `Line ${line}: ${message}` : message));
    throw new Refusal('invalid_request', causes.join(' '));
  }
  if (skill.name === own) return skill;
  if (taken.includes(skill.name))
    throw new Refusal('invalid_request', `There is a skill "${skill.name}" already. Choose another name.`);
  if (/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}$/u.test(skill.name)) return skill;
  throw new Refusal('invalid_request', 'The name becomes a folder, so use letters, digits and hyphens, 64 at most.');
}

async function locate(equipment: Equipment, name: string): Promise<string> {
  return (await equipment.allSkills()).list.find((skill) => skill.name === name)?.path ?? notFound('skill', name);
}

async function locateOwn(equipment: Equipment, name: string): Promise<string> {
  const file = await locate(equipment, name);
  if (isOwn(equipment, file)) return file;
  throw new Refusal(
    'edit_refused',
    `${file} is not in a folder directly under ${equipment.ownSkills}. Change it by hand.`,
  );
}

function isOwn({ ownSkills }: Equipment, file: string): boolean {
  return path.resolve(file, '../..') === ownSkills;
}
