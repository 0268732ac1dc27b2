import { messageOf } from '../errors.ts';
import type { Tool, ToolOutput } from '../tools/tool.ts';
import type { Skill } from './parse-skill.ts';
import type { SkillFolder } from './skill-folder.ts';

export interface FoundSkill {
  skill: Skill;
  folder: SkillFolder;
}

const GET_SKILL_DETAIL = 'get_skill_detail';

/** The first tier: what the system prompt says of each skill. It has no path, so it is the same on every machine. */
export function catalogOf(skills: readonly Skill[]): string {
  const lines = skills.map(({ name, description }) => `- ${name}: ${description.replace(/\s+/g, ' ')}`);
  return `Skills. When a request fits one, call ${GET_SKILL_DETAIL} with its name first, and follow it.\n${lines.join('\n')}`;
}

/** The second and third tiers: a skill's instructions, and the files that they refer to. */
export function skillTool(skills: ReadonlyMap<string, FoundSkill>): Tool<{ skillName: string; file?: string }> {
  return {
    name: GET_SKILL_DETAIL,
    description: "Load a skill's instructions or, with `file`, one of its files.",
    inputSchema: {
      type: 'object',
      properties: { skillName: { type: 'string' }, file: { type: 'string' } },
      required: ['skillName'],
    },
    annotations: { readOnlyHint: true },
    async callback({ skillName, file }): Promise<string | ToolOutput> {
      const found = skills.get(skillName);
      if (!found)
        throw new Error(`there is no skill "${skillName}". The skills are: ${[...skills.keys()].join(', ')}.`);
      if (file) {
        return found.folder.read(file).catch((error) => {
          throw new Error(`cannot read "${file}". ${messageOf(error)}`);
        });
      }
      const { body, description } = found.skill;
      const beside = await found.folder.list();
      const listing = beside.length > 0 ? `\n\nIts files, to read with \`file\`: ${beside.join(', ')}` : '';
      return { content: [{ type: 'text', text: (body || description) + listing }], _meta: { mortise: { keep: true } } };
    },
  };
}
