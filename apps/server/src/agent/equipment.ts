import { stat } from 'node:fs/promises';
import path from 'node:path';
import type { Logger, Tool } from '@mortise/agent';
import { type McpConfig, McpConnections, readMcpConfig } from '@mortise/agent/mcp';
import { describeProblem, loadSkills, type SkillSet } from '@mortise/agent/skills';
import { replaceFile } from '../files/replace-file.ts';
import { unlessAbsent } from '../files/system-error.ts';
import { readText } from '../page-file/read-text.ts';
import { randomId } from '../random-id.ts';
import { readDisabledSkills } from '../settings/disabled-skills.ts';
import type { McpSignIns } from '../settings/mcp-sign-ins.ts';

export interface EquipmentSources {
  /** The data folder, whose mcp.json and skills/ come first, and need not exist. */
  folder: string;
  mcp: string[];
  skills: string[];
  /** The folder of the skills that come with Mortise. The user's own override them. */
  designSkills?: string;
  /** The user's own tools. */
  tools: Tool[];
}

/** What one turn may use. */
export interface Kit {
  tools: Tool[];
  mcpServers: McpConnections;
  skills: SkillSet;
}

/** A workspace's tools, MCP servers and skills, wherever they are kept. */
export type Supplies = Omit<Equipment, 'folder' | 'designSkills' | 'ownSkills' | 'mcpFiles' | 'allSkills'>;

export const quiet: Logger = { debug: () => {}, warn: () => {} };

/** The user's tools, MCP servers and skills. All turns share the connections, and each sees the files as they are now. */
export class Equipment {
  readonly folder: string;
  readonly tools: Tool[];
  readonly mcp: McpConnections;
  /** The two that the studio may write to. */
  readonly ownMcpFile: string;
  readonly ownSkills: string;
  readonly designSkills: string | undefined;
  /** For the marks that stand in for secrets in the studio. */
  readonly markKey: string = randomId(32);
  /** A server sets it once it has a store, before anything connects. */
  signIns: McpSignIns | undefined;
  private readonly sources: EquipmentSources;
  private readonly warn: (problem: string) => void;
  private mcpStamp = '[]';
  private skillProblems = new Set<string>();

  /** Starts nothing yet. */
  constructor(sources: EquipmentSources, warn: (problem: string) => void) {
    this.sources = sources;
    this.warn = warn;
    this.folder = sources.folder;
    this.tools = sources.tools;
    this.designSkills = sources.designSkills;
    this.ownMcpFile = path.join(sources.folder, 'mcp.json');
    this.ownSkills = path.join(sources.folder, 'skills');
    this.mcp = new McpConnections({
      logger: { ...quiet, warn },
      mcpAuth: (server, endpoint) => this.signIns?.providerFor(server, endpoint),
    });
  }

  /**
   * Does not wait for servers to connect: the turn does that, and can be stopped meanwhile.
   * The design skills are worth their tokens only to a capable model that has a page.
   */
  async kit({ designs = false } = {}): Promise<Kit> {
    await this.refreshServers();
    return { tools: this.tools, mcpServers: this.mcp, skills: await this.enabledSkills(designs) };
  }

  /** Begins to reconnect, if an mcp.json has changed or `always`. `mcp.ready()` waits for the outcome. */
  async refreshServers(always = false): Promise<void> {
    const mcpConfigPaths = await this.mcpFiles();
    const times = await Promise.all(mcpConfigPaths.map(async (file) => (await stat(file).catch(() => {}))?.ctimeMs));
    const stamp = JSON.stringify([...times, await this.signIns?.stamp()]);
    if (always || stamp !== this.mcpStamp) void this.mcp.reload({ mcpConfigPaths });
    this.mcpStamp = stamp;
  }

  async mcpFiles(): Promise<string[]> {
    return [...(await ifPresent(this.ownMcpFile)), ...this.sources.mcp];
  }

  async readMcp(): Promise<{ config: McpConfig; files: { file: string; text: string }[] }> {
    const mcpConfigPaths = await this.mcpFiles();
    // Their readers have said why, if they cannot be read.
    const texts = mcpConfigPaths.map(async (file) => ({ file, text: (await readText(file).catch(() => '')) ?? '' }));
    return { files: await Promise.all(texts), config: await readMcpConfig({ mcpConfigPaths }) };
  }

  readOwnMcp(): Promise<string | undefined> {
    return readText(this.ownMcpFile);
  }

  /** Answers false, and writes nothing, if the text is no longer `before`. */
  replaceOwnMcp(text: string, before: string | undefined): Promise<boolean> {
    const confirm = async (): Promise<boolean> => (await this.readOwnMcp()) === before;
    return replaceFile(this.ownMcpFile, text, { mode: before === undefined ? 0o600 : undefined, confirm });
  }

  async allSkills(designs = true): Promise<SkillSet> {
    const builtIn = (designs && this.designSkills) || [];
    const skillPaths = [...[builtIn].flat(), ...(await ifPresent(this.ownSkills)), ...this.sources.skills];
    const skills = await loadSkills({ skillPaths, logger: quiet });
    const problems = new Set(skills.problems.map(describeProblem));
    for (const problem of problems) if (!this.skillProblems.has(problem)) this.warn(problem);
    this.skillProblems = problems;
    return skills;
  }

  async enabledSkills(designs = true): Promise<SkillSet> {
    const [all, disabled] = await Promise.all([this.allSkills(designs), readDisabledSkills(this.folder)]);
    const enabled = all.list.filter(({ name }) => !disabled.includes(name));
    if (enabled.length === all.list.length) return all;
    return loadSkills({ skillPaths: enabled.map((skill) => skill.path), logger: quiet });
  }

  close(): Promise<void> {
    return this.mcp.close();
  }
}

/** A path that exists and cannot be read is kept, so that its reader says why. */
async function ifPresent(file: string): Promise<string[]> {
  return (await unlessAbsent(stat(file)).catch(() => true)) ? [file] : [];
}
