import type { Tool } from '@mortise/agent';
import { type McpConfig, McpConnections, type McpServerEntry, parseMcpConfig } from '@mortise/agent/mcp';
import type { SkillSet } from '@mortise/agent/skills';
import { Refusal } from '../refusal.ts';
import type { McpSignIns } from '../settings/mcp-sign-ins.ts';
import type { StoredSkills } from '../settings/stored-skills.ts';
import type { SealedSettings } from '../workflows/secrets/sealed-settings.ts';
import { type Kit, quiet, type Supplies } from './equipment.ts';

interface Parts {
  sealed: SealedSettings;
  skills: StoredSkills;
  signIns: McpSignIns;
  /** It must refuse private addresses. */
  fetch: typeof fetch;
  markKey: string;
}

const REMOTE_FIELDS = ['url', 'headers', 'autoApprove', 'disabled'];
const MOST_SERVERS = 20;

/**
 * What the agent has in a workspace that is not the operator's: remote MCP servers and skills, from the store.
 * None of it runs a command, reads a file or a variable, or reaches a private address.
 */
export class StoredEquipment implements Supplies {
  readonly tools: Tool[] = [];
  readonly mcp: McpConnections;
  readonly ownMcpFile = '';
  readonly signIns: McpSignIns;
  readonly markKey: string;
  private readonly parts: Parts;
  private stamp = '';

  constructor(parts: Parts) {
    this.parts = parts;
    this.signIns = parts.signIns;
    this.markKey = parts.markKey;
    this.mcp = new McpConnections({
      logger: quiet,
      mcpFetch: parts.fetch,
      mcpAuth: (server, endpoint) => parts.signIns.providerFor(server, endpoint),
    });
  }

  async kit({ designs = false } = {}): Promise<Kit> {
    await this.refreshServers();
    return { tools: this.tools, mcpServers: this.mcp, skills: await this.enabledSkills(designs) };
  }

  async refreshServers(always = false): Promise<void> {
    const [text, lastSignIn] = await Promise.all([this.readOwnMcp(), this.signIns.stamp()]);
    const stamp = `${lastSignIn} ${text}`;
    if (always || stamp !== this.stamp) void this.mcp.reload({ mcpServers: remoteServersIn(text) });
    this.stamp = stamp;
  }

  enabledSkills(designs = true): Promise<SkillSet> {
    return this.parts.skills.enabled(designs);
  }

  async readMcp(): Promise<{ config: McpConfig; files: { file: string; text: string }[] }> {
    const text = await this.readOwnMcp();
    return { config: parseMcpConfig(text), files: [{ file: this.ownMcpFile, text }] };
  }

  async readOwnMcp(): Promise<string> {
    return (await this.parts.sealed.read<string>('mcp', "This workspace's list of MCP servers")) ?? '{"mcpServers":{}}';
  }

  async replaceOwnMcp(text: string, before: string | undefined): Promise<boolean> {
    remoteServersIn(text);
    if ((await this.readOwnMcp()) !== before) return false;
    await this.parts.sealed.write('mcp', text);
    return true;
  }

  close(): Promise<void> {
    return this.mcp.close();
  }
}

/** Refuses whatever else an mcp.json can say. It is asked again before connecting, since a store can be restored. */
function remoteServersIn(text: string): Record<string, McpServerEntry> {
  const servers: Record<string, McpServerEntry> = JSON.parse(text).mcpServers;
  const entries = Object.values(servers);
  if (entries.some((entry) => Object.keys(entry).some((field) => !REMOTE_FIELDS.includes(field))))
    throw new Refusal('forbidden', "A server here must have a URL. Only the operator's workspace can run a command.");
  if (JSON.stringify(servers).includes('${'))
    throw new Refusal('forbidden', "A workspace cannot use the server's variables. Type the value itself.");
  if (entries.length > MOST_SERVERS)
    throw new Refusal('too_large', `A workspace may have ${MOST_SERVERS} MCP servers. Remove one first.`);
  return servers;
}
