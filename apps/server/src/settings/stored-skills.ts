import { loadSkills, type SkillSet } from '@mortise/agent/skills';
import { quiet } from '../agent/equipment.ts';
import type { SkillChange, SkillList } from '../api/settings-schemas.ts';
import type { Settings } from '../data-folder/settings.ts';
import { notFound, Refusal } from '../refusal.ts';
import { type SkillSettings, validSkill } from './skill-settings.ts';

const [SKILLS, DISABLED] = ['skills', 'disabled-skills'];
const MOST_SKILLS = 100;

/** A workspace's skills in the store, each one SKILL.md, beside those that come with Mortise. */
export class StoredSkills implements SkillSettings {
  private readonly settings: Settings;
  private readonly designSkills: string[];

  constructor(settings: Settings, designSkills?: string) {
    this.settings = settings;
    this.designSkills = designSkills ? [designSkills] : [];
  }

  async enabled(designs: boolean): Promise<SkillSet> {
    const [own, disabled] = await Promise.all([this.own(), this.settings.namesIn(DISABLED)]);
    const isEnabled = (name: string): boolean => !disabled.includes(name);
    const builtIn = designs ? (await this.builtIn()).filter(({ name }) => isEnabled(name)) : [];
    const skills = Object.fromEntries([...own].filter(([name]) => isEnabled(name)));
    return loadSkills({ skillPaths: builtIn.map(({ path }) => path), skills, logger: quiet });
  }

  async list(): Promise<SkillList> {
    const [own, disabled] = await Promise.all([this.own(), this.settings.namesIn(DISABLED)]);
    const all = await loadSkills({ skillPaths: this.designSkills, skills: Object.fromEntries(own), logger: quiet });
    const skills = all.list.map(({ name, description }) => ({
      ...{ name, description, path: `${name}/SKILL.md` },
      disabled: disabled.includes(name),
      editable: own.has(name),
    }));
    return { folder: '', skills, problems: [] };
  }

  async read(name: string): Promise<string> {
    return (await this.settings.read(`${SKILLS}/${name}`)) ?? notFound('skill', name);
  }

  async add(text: string): Promise<void> {
    const taken = await this.settings.namesIn(SKILLS);
    if (taken.length >= MOST_SKILLS)
      throw new Refusal('too_large', `A workspace may have ${MOST_SKILLS} skills. Remove one first.`);
    await this.settings.create(`${SKILLS}/${validSkill(text, '', taken).name}`, text);
  }

  async change(name: string, { text, disabled, was }: SkillChange): Promise<void> {
    const skill = (await this.list()).skills.find((other) => other.name === name) ?? notFound('skill', name);
    let newName = name;
    if (text !== undefined) {
      const saved = await this.read(name);
      newName = validSkill(text, name, await this.settings.namesIn(SKILLS)).name;
      if (was !== undefined && was !== saved)
        throw new Refusal(
          'changed_meanwhile',
          `${name} changed after you opened it. Copy your text, and open it again.`,
        );
      await this.settings.write(`${SKILLS}/${newName}`, text);
      if (newName !== name) await this.remove(name);
    }
    const mark = `${DISABLED}/${newName}`;
    await ((disabled ?? skill.disabled) ? this.settings.write(mark, '') : this.settings.remove(mark));
  }

  async remove(name: string): Promise<void> {
    await this.read(name);
    for (const folder of [SKILLS, DISABLED]) await this.settings.remove(`${folder}/${name}`);
  }

  private async builtIn(): Promise<SkillSet['list']> {
    return (await loadSkills({ skillPaths: this.designSkills, logger: quiet })).list;
  }

  private async own(): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    for (const name of await this.settings.namesIn(SKILLS)) {
      const text = await this.settings.read(`${SKILLS}/${name}`);
      if (text !== undefined) texts.set(name, text);
    }
    return texts;
  }
}
