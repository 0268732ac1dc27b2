import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf, type Tool, ToolRegistry } from '@mortise/agent';
import { unlessAbsent } from '../files/system-error.ts';

const MODULE = /^[^._].*(?<!\.d|\.test)\.[cm]?[jt]s$/;
/** The agent cannot do its work without these. */
const RESERVED = [
  'get_canvas_materials_page_schema',
  'diff_update_page_dsl',
  'submit_plan',
  'check_page',
  'get_skill_detail',
  'get_page_guide',
  'list_pages',
  'create_page',
  'list_skills',
];

/**
 * The tools exported by the modules in the data folder's `tools/` and by `files`.
 * Whatever cannot be used is reported and left out, and the rest still load.
 */
export async function loadTools(folder: string, files: string[], report: (problem: string) => void): Promise<Tool[]> {
  const inFolder = await modulesIn(path.join(folder, 'tools'), report);
  const modules = new Set([...inFolder, ...files.map((file) => path.resolve(file))]);
  if (modules.size === 0) return [];

  // jiti reads TypeScript, which Node 20 does not, and lends our zod to a file that has no project around it.
  const { createJiti } = await import('jiti');
  const zod = path.dirname(fileURLToPath(import.meta.resolve('zod')));
  const loader = createJiti(import.meta.url, { alias: { zod }, fsCache: false, interopDefault: false });

  const registry = new ToolRegistry();
  for (const file of modules) {
    try {
      const tools = toolsIn(await loader.import<object>(file));
      if (tools.length === 0) throw new Error('it exports nothing with a name, a description and a callback');
      for (const tool of tools) add(registry, tool, (problem) => report(`A tool in ${file} was left out: ${problem}`));
    } catch (error) {
      report(`The tools in ${file} were left out: ${messageOf(error).split('\nRequire stack')[0]}`);
    }
  }
  return registry.list().map(({ tool }) => tool);
}

async function modulesIn(folder: string, report: (problem: string) => void): Promise<string[]> {
  try {
    const names = (await unlessAbsent(readdir(folder))) ?? [];
    return names
      .filter((name) => MODULE.test(name))
      .map((name) => path.join(folder, name))
      .sort();
  } catch (error) {
    report(`The tools in ${folder} were left out: ${messageOf(error)}`);
    return [];
  }
}

/** The exports that were meant as tools, alone or in arrays. A module may export other things too. */
function toolsIn(module: object): Tool[] {
  const exported = new Set([module, ...Object.values(module)].flat());
  return [...exported].filter((value) => typeof value === 'object' && (value?.callback || value?.inputSchema));
}

function add(registry: ToolRegistry, tool: Tool, report: (problem: string) => void): void {
  try {
    if (RESERVED.includes(tool.name) || registry.find(tool.name))
      throw new Error(`"${tool.name}" is taken. Rename it.`);
    if (typeof tool.description !== 'string') throw new Error(`"${tool.name}" needs a description.`);
    registry.register(tool);
  } catch (error) {
    report(messageOf(error));
  }
}
