import { files } from '#files';
import { messageOf } from '../errors.ts';
import { baseName } from '../platform/files.ts';
import type { Problem } from '../problems.ts';

/** A SKILL.md and the files beside it, on disk or inline. File names are relative, with forward slashes. */
export interface SkillFolder {
  name: string;
  /** Where its SKILL.md is. */
  path: string;
  instructions(): Promise<string>;
  list(): Promise<string[]>;
  read(file: string): Promise<string>;
}

/** Folders by name. Each is the text of its SKILL.md, or its files by name. */
export type InlineSkills = Record<string, string | Record<string, string>>;

const SKILL_FILE = /^skill\.md$/i;
/** A loaded skill is never cut or compacted, so it has to fit in a context window. */
const MOST_SKILL_BYTES = 200_000;
const MOST_FILE_BYTES = 1_000_000;
const MOST_LISTED = 100;
const NOT_SEARCHED = ['.git', 'node_modules'];

/** Such as `.git` and `.env`: they are in a folder without being part of the skill. */
const isPrivate = (name: string): boolean => name.startsWith('.') || name === 'node_modules';

export function inlineFolders(skills: InlineSkills): SkillFolder[] {
  return Object.entries(skills).map(([name, content]) => {
    const texts = new Map(Object.entries(typeof content === 'string' ? { 'SKILL.md': content } : (content ?? {})));
    const read = async (file: string): Promise<string> => {
      const text = texts.get(file.replace(/^\.\//, ''));
      if (text === undefined) throw new Error('It does not exist.');
      return text;
    };
    const list = async (): Promise<string[]> => [...texts.keys()].filter((file) => !SKILL_FILE.test(file));
    return { name, path: `${name}/SKILL.md`, instructions: () => read('SKILL.md'), list, read };
  });
}

/** Every skill at or under `root`, which may also be one SKILL.md. A folder of skills may hold links to others. */
export async function findFolders(root: string, problems: Problem[]): Promise<SkillFolder[]> {
  const found: SkillFolder[] = [];
  const visited = new Set<string>();

  async function visit(path: string, insideSkill: boolean): Promise<void> {
    try {
      const real = await files.locate(path);
      // A link inside a skill is one of its files, and no reason to search wherever it leads.
      if (insideSkill && real !== path) return;
      if (!(await files.isFolder(real))) {
        if (!insideSkill && (path === root || (await looksLikeSkill(path)))) {
          throw new Error('Not loaded: a skill is a file named SKILL.md, in a folder of its own.');
        }
        return;
      }
      if (visited.has(real)) return;
      visited.add(real);
      const names = await files.list(real);
      const main = names.find((name) => SKILL_FILE.test(name));
      if (main) found.push(diskFolder(path, main));
      const isSkill = insideSkill || main !== undefined;
      for (const name of names.filter((name) => (isSkill ? !isPrivate(name) : !NOT_SEARCHED.includes(name)))) {
        await visit(files.resolve(isSkill ? real : path, `./${name}`), isSkill);
      }
    } catch (error) {
      problems.push({ path, message: messageOf(error) });
    }
  }

  if (SKILL_FILE.test(baseName(root))) return [diskFolder(files.resolve(root, '..'), baseName(root))];
  await visit(root, false);
  return found;
}

async function looksLikeSkill(path: string): Promise<boolean> {
  if (!/\.md(\.txt)?$/i.test(path)) return false;
  return /^---\r?\n(?:.*\r?\n){0,20}description:/.test(await files.readText(path, MOST_SKILL_BYTES).catch(() => ''));
}

function diskFolder(folder: string, main: string): SkillFolder {
  /** Where a file really is. Links are followed first, so one that leads out is refused as `..` is. */
  async function locate(file: string): Promise<string> {
    const root = await files.locate(folder);
    const confine = (path: string): string => {
      const [before, ...names] = path.slice(root.length).split(/[\\/]/);
      if (!path.startsWith(root) || before) throw new Error("It is outside the skill's folder.");
      if (names.some(isPrivate)) throw new Error('It is a hidden file, and no part of the skill.');
      return path;
    };
    return confine(await files.locate(confine(files.resolve(root, file))));
  }

  async function list(): Promise<string[]> {
    const listed: string[] = [];
    const visited = new Set<string>();
    const queue = ['.'];
    for (const file of queue) {
      if (listed.length >= MOST_LISTED) break;
      try {
        const real = await locate(file);
        if (visited.has(real)) continue;
        visited.add(real);
        if (await files.isFolder(real)) for (const name of await files.list(real)) queue.push(`${file}/${name}`);
        else if (file !== `./${main}`) listed.push(file.slice(2));
      } catch {
        // What cannot be read is not offered.
      }
    }
    return listed;
  }

  return {
    name: baseName(folder),
    path: files.resolve(folder, main),
    instructions: async () => files.readText(await locate(main), MOST_SKILL_BYTES),
    list,
    read: async (file) => files.readText(await locate(file), MOST_FILE_BYTES),
  };
}
