import { isScalar, parseDocument } from 'yaml';
import { type Problem, positionIn } from '../problems.ts';

export interface Skill {
  name: string;
  description: string;
  /** The Markdown after the frontmatter. */
  body: string;
}

export interface ParsedSkill {
  /** Absent if there is nothing to load. A skill may load and have problems too. */
  skill?: Skill;
  problems: Problem[];
}

const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;
const MOST_FRONTMATTER = 20_000;
/** Every value is text, so `name: 1.10` keeps its zero. */
const AS_TEXT = { schema: 'failsafe', prettyErrors: false } as const;

/** Reads the text of a SKILL.md. `folder` is the name of its folder, which stands in for a missing `name`. */
export function parseSkill(source: string, folder = ''): ParsedSkill {
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const problems: Problem[] = [];
  const note = (message: string, offset = 0): void => {
    problems.push({ message, ...positionIn(text, offset) });
  };
  const refuse = (message: string): ParsedSkill => {
    note(`Not loaded: ${message}`);
    return { problems };
  };
  if (!text.trim()) return refuse('it is empty.');

  const start = OPENING.exec(text)?.[0].length ?? 0;
  const closing = start > 0 ? CLOSING.exec(text.slice(start)) : undefined;
  if (closing === null) return refuse('its frontmatter does not end. Add a line of --- after the last field.');
  const frontmatter = closing ? text.slice(start, start + closing.index) : '';
  if (frontmatter.length > MOST_FRONTMATTER) return refuse(`its frontmatter is over ${MOST_FRONTMATTER} characters.`);
  const body = text.slice(closing ? start + closing.index + closing[0].length : 0).trim();

  const [error] = parseDocument(frontmatter, AS_TEXT).errors;
  if (error) {
    const outcome = 'The name and description were taken as written. Put quotes round the value.';
    note(`The frontmatter is not valid YAML (${error.message}). ${outcome}`, start + error.pos[0]);
  }
  const written = { name: readField(frontmatter, 'name'), description: readField(frontmatter, 'description') };
  const name = (written.name || folder).replace(/\s+/g, ' ');
  const description = written.description || (/[^\s#].{0,199}/u.exec(body)?.[0] ?? '');
  if (!name) return refuse('it has no "name" in its frontmatter.');
  if (!description) return refuse('it has no "description" and no instructions.');
  if (!written.name) note(`It has no "name" in frontmatter, so it goes by its folder's, "${name}".`);
  if (!written.description) note('It has no "description" in frontmatter, so its first line is used. Add one.');
  return { skill: { name, description, body }, problems };
}

/**
 * A field as its author meant it. YAML reads quoted and block values. A bare one is taken as it stands,
 * since YAML would refuse "Use for: tests" and silently cut "Fix issue #12" short.
 */
function readField(frontmatter: string, key: 'name' | 'description'): string {
  const entry = entryOf(frontmatter, key);
  const yaml = parseDocument(entry ? `${key}: ${entry}` : frontmatter, AS_TEXT);
  const node = yaml.errors.length === 0 && yaml.get(key, true);
  const isProse = entry && key === 'description' && isScalar(node) && node.type === 'PLAIN';
  if (isScalar(node) && !isProse) return String(node.value).trim();
  return entry
    .replace(/^\s*[>|][+-]?[ \t]*\n/, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The text after `key:`, up to the next key or comment that starts a line. The last such entry counts. */
function entryOf(frontmatter: string, key: string): string {
  const entries = frontmatter.split(/^(?=["']?[A-Za-z_][\w.-]*["']?[ \t]*[:：]|#)/m);
  const label = new RegExp(`^${key}[ \\t]*[:：]`, 'i');
  return (entries.filter((entry) => label.test(entry)).pop() ?? '').replace(label, '');
}
