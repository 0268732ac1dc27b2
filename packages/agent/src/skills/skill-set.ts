import { files } from '#files';
import { AgentError, messageOf } from '../errors.ts';
import type { Logger } from '../logger.ts';
import { type Problem, report } from '../problems.ts';
import type { Tool } from '../tools/tool.ts';
import type { ToolRegistry } from '../tools/tool-registry.ts';
import { parseSkill, type Skill } from './parse-skill.ts';
import { findFolders, type InlineSkills, inlineFolders, type SkillFolder } from './skill-folder.ts';
import { catalogOf, type FoundSkill, skillTool } from './skill-tool.ts';

export interface SkillOptions {
  /** Folders to search for SKILL.md files. A later one's skill overrides an earlier one's of the same name. */
  skillPaths?: readonly string[];
  /** Skill folders inline, which override `skillPaths`. Or what `loadSkills` gave, to share among runtimes. */
  skills?: InlineSkills | SkillSet;
  logger?: Logger;
}

export class SkillSet {
  /** Sorted by name. `path` is that of the SKILL.md. */
  readonly list: readonly (Skill & { path: string })[];
  readonly problems: readonly Problem[];
  /** `get_skill_detail`. */
  readonly tool: Tool;

  constructor(found: readonly FoundSkill[], problems: readonly Problem[]) {
    const sorted = [...found].sort((a, b) => (a.skill.name < b.skill.name ? -1 : 1));
    this.list = sorted.map(({ skill, folder }) => ({ ...skill, path: folder.path }));
    this.problems = problems;
    this.tool = skillTool(new Map(sorted.map((entry) => [entry.skill.name, entry])));
  }

  /** Registers the tool, and answers the system prompt with the catalog added. An empty set does neither. */
  supply(registry: ToolRegistry, systemPrompt: string): string {
    if (this.list.length === 0) return systemPrompt;
    registry.register(this.tool);
    return `${systemPrompt}\n\n${catalogOf(this.list)}`.trim();
  }
}

/** Loads every skill that can be loaded, and reports the rest. */
export async function loadSkills({ skillPaths = [], skills = {}, logger }: SkillOptions): Promise<SkillSet> {
  if (skills instanceof SkillSet) {
    if (skillPaths.length === 0) return skills;
    throw new AgentError('invalid_input', 'With a loaded set as `skills`, pass `skillPaths` to loadSkills instead.');
  }
  const problems: Problem[] = [];
  const layers: SkillFolder[][] = [];
  for (const path of skillPaths) layers.push(await findFolders(files.resolve(path), problems));
  layers.push(inlineFolders(skills));

  const byName = new Map<string, FoundSkill>();
  for (const layer of layers) for (const [name, found] of await readLayer(layer, problems)) byName.set(name, found);
  for (const problem of problems) report(problem, logger);
  return new SkillSet([...byName.values()], problems);
}

/** The skills of one path. Within it nobody chose an order, so two of one name are a problem. */
async function readLayer(folders: SkillFolder[], problems: Problem[]): Promise<Map<string, FoundSkill>> {
  const layer = new Map<string, FoundSkill>();
  for (const folder of folders) {
    const { path } = folder;
    try {
      const { skill, problems: inText } = parseSkill(await folder.instructions(), folder.name);
      problems.push(...inText.map((problem) => ({ ...problem, path })));
      const twin = skill && layer.get(skill.name);
      if (twin) throw new Error(`${twin.folder.path} has the name "${twin.skill.name}" too. Rename one.`);
      if (skill) layer.set(skill.name, { skill, folder });
    } catch (error) {
      problems.push({ path, message: `Not loaded. ${messageOf(error)}` });
    }
  }
  return layer;
}
