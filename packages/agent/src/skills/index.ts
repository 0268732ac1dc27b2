export { describeProblem, type Problem } from '../problems.ts';
export { type ParsedSkill, parseSkill, type Skill } from './parse-skill.ts';
export type { InlineSkills } from './skill-folder.ts';
export { loadSkills, type SkillOptions, type SkillSet } from './skill-set.ts';
