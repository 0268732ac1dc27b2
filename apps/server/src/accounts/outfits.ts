import { createHmac } from 'node:crypto';
import type { Model } from '@mortise/agent';
import type { Equipment, Supplies } from '../agent/equipment.ts';
import { StoredEquipment } from '../agent/stored-equipment.ts';
import type { Settings } from '../data-folder/settings.ts';
import { McpSignIns } from '../settings/mcp-sign-ins.ts';
import { folderSkills, type SkillSettings } from '../settings/skill-settings.ts';
import { StoredSkills } from '../settings/stored-skills.ts';
import { WORKSPACE } from '../store/open-store.ts';
import type { Database } from '../store/tables.ts';
import { allowedPrivateIn, type Machine, openMachine } from '../workflows/host.ts';
import { type GuardedAgent, guardedAgent } from '../workflows/http/guarded-agent.ts';
import { SealedSettings } from '../workflows/secrets/sealed-settings.ts';
import { SecretVault } from '../workflows/secrets/vault.ts';
import { workspaceSettings } from './workspace-settings.ts';

/** What one workspace's agent and workflows may use, beyond its documents. */
export interface Outfit {
  equipment: Supplies;
  machine: Machine;
  skills: SkillSettings;
  signIns: McpSignIns;
  /** Its servers and skills are files on this machine, so only the operator may change them. */
  isOperators: boolean;
}

/** What is the operator's. */
interface Sources {
  database: Database;
  equipment: Equipment;
  settings: Settings;
  model: Model;
  token: string;
  environment: NodeJS.ProcessEnv;
}

/**
 * The first workspace has the operator's tools, servers, skills and secrets, as it did on the laptop. Each of the others
 * has its own, and shares only the model and the sandbox's workers.
 */
export class Outfits {
  private readonly sources: Sources;
  private readonly operators: Outfit;
  private readonly others = new Map<string, Outfit>();
  private guarded: GuardedAgent | undefined;

  constructor(sources: Sources) {
    const { equipment, settings, model, environment } = sources;
    this.sources = sources;
    const { signIns } = this.storedPartsOf(WORKSPACE, fetch);
    equipment.signIns = signIns;
    const machine = openMachine({ settings, model, kit: kitOf(equipment) }, environment);
    this.operators = { equipment, machine, signIns, skills: folderSkills(equipment), isOperators: true };
  }

  of(workspaceId: string): Outfit {
    if (workspaceId === WORKSPACE) return this.operators;
    const outfit = this.others.get(workspaceId) ?? this.open(workspaceId);
    this.others.set(workspaceId, outfit);
    return outfit;
  }

  readonly machineOf = (workspaceId: string): Machine => this.of(workspaceId).machine;

  async close(): Promise<void> {
    const all = [this.operators, ...this.others.values()];
    await Promise.all(all.flatMap(({ equipment, machine }) => [equipment.close(), machine.close()]));
    await this.guarded?.destroy();
  }

  private open(workspaceId: string): Outfit {
    const { settings: keys, model, token, environment } = this.sources;
    this.guarded ??= guardedAgent({ allow: allowedPrivateIn(environment) });
    const { dispatcher } = this.guarded;
    const guardedFetch: typeof fetch = async (url, init) =>
      fetch(url, { ...init, dispatcher: await dispatcher() } as RequestInit);
    const { settings, sealed, signIns } = this.storedPartsOf(workspaceId, guardedFetch);
    const skills = new StoredSkills(settings, this.sources.equipment.designSkills);
    const markKey = createHmac('sha256', token).update(`marks ${workspaceId}`).digest('hex');
    const equipment = new StoredEquipment({ sealed, skills, signIns, fetch: guardedFetch, markKey });
    const vault = new SecretVault(settings, environment.MORTISE_SECRETS_KEY, keys);
    const shared = { model, sandbox: this.operators.machine.sandbox };
    const machine = openMachine({ ...shared, settings, vault, kit: kitOf(equipment) }, environment);
    return { equipment, machine, skills, signIns, isOperators: false };
  }

  private storedPartsOf(
    workspaceId: string,
    send: typeof fetch,
  ): { settings: Settings; sealed: SealedSettings; signIns: McpSignIns } {
    const { database, settings: keys, environment } = this.sources;
    const settings = workspaceSettings(database, workspaceId);
    const sealed = new SealedSettings(settings, environment.MORTISE_SECRETS_KEY, keys);
    return { settings, sealed, signIns: new McpSignIns(settings, sealed, send) };
  }
}

function kitOf(equipment: Supplies): Parameters<typeof openMachine>[0]['kit'] {
  return { tools: equipment.tools, mcpServers: equipment.mcp, refresh: () => equipment.refreshServers() };
}
