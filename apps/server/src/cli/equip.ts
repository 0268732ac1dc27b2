import path from 'node:path';
import { Equipment } from '../agent/equipment.ts';
import { loadTools } from '../agent/load-tools.ts';
import { locateDataFolder } from '../data-folder/data-folder.ts';
import type { AgentOptions } from './command-line.ts';
import { warn } from './printable.ts';

/** What the data folder and the options give the agent. Whatever cannot be used goes to `report`. */
export async function equip({ data, tools, mcp, skills }: AgentOptions, report = warn): Promise<Equipment> {
  const folder = locateDataFolder(data, process.env);
  // Once built, this file is in dist/server.
  const designSkills = path.resolve(import.meta.dirname, '../../skills');
  return new Equipment({ folder, mcp, skills, designSkills, tools: await loadTools(folder, tools, report) }, report);
}
