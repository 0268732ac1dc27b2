import { setTimeout as sleep } from 'node:timers/promises';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { Tool as McpTool } from '@modelcontextprotocol/server';
import { messageOf } from '@mortise/agent';
import { catalog } from '@mortise/materials/catalog';
import type { Equipment } from '../agent/equipment.ts';
import { type Address, forgetAddress, readAddress } from '../data-folder/address.ts';
import { createDataFolder } from '../data-folder/data-folder.ts';
import { tryLockDataFolder } from '../data-folder/lock.ts';
import { folderSettings } from '../data-folder/settings.ts';
import { Refusal } from '../refusal.ts';
import { openStore, WORKSPACE } from '../store/open-store.ts';
import { version } from '../version.ts';
import { type Machine, openMachine } from '../workflows/host.ts';
import { localService } from './local-service.ts';
import { type CallAnswer, type Caller, ON_BEHALF, type ToolService } from './mcp-server.ts';
import { ReadRecords } from './read-records.ts';
import { instructionsFor, workspaceSite } from './site.ts';

const PATIENCE_MS = 15_000;
const RETRY_MS = 50;
/** The server limits its own tools. */
const CALL_MS = 3_600_000;

type Tools = Omit<ToolService, 'instructions'>;

/**
 * A data folder's tools. Each request goes to the server that owns the folder or, if none does, opens the folder for
 * just that long. So a server can start and stop while a client stays connected, and several clients can share it.
 */
export class FolderService implements ToolService {
  readonly instructions = instructionsFor(catalog);
  private readonly equipment: Equipment;
  private readonly machine: Machine;
  private readonly records = new ReadRecords();
  private remote: { code: string; client: Client } | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(equipment: Equipment) {
    this.equipment = equipment;
    const kit = { tools: equipment.tools, mcpServers: equipment.mcp };
    this.machine = openMachine({ settings: folderSettings(equipment.folder), kit });
  }

  list(): Promise<McpTool[]> {
    return this.inTurn((tools) => tools.list());
  }

  call(name: string, args: Record<string, unknown>, caller: Caller): Promise<CallAnswer> {
    return this.inTurn((tools) => tools.call(name, args, caller));
  }

  /** Resolves once no request is under way. */
  async close(): Promise<void> {
    await this.queue;
    await this.machine.close();
    await this.remote?.client.close();
  }

  /** One at a time, because the lock is the whole process's. */
  private inTurn<Result>(work: (tools: Tools) => Promise<Result>): Promise<Result> {
    const result = this.queue.then(() => this.reach(work));
    this.queue = result.catch(() => {});
    return result;
  }

  private async reach<Result>(work: (tools: Tools) => Promise<Result>): Promise<Result> {
    const { folder } = this.equipment;
    await createDataFolder(folder);
    // The owner may be a server that is starting or stopping, or another of us in mid-request.
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(RETRY_MS)) {
      const unlock = await tryLockDataFolder(folder);
      if (unlock) return this.openFolder(work).finally(unlock);
      const address = await readAddress(folder);
      const client =
        address &&
        (await this.connect(address).catch((error) => {
          if (error instanceof Refusal) throw error;
        }));
      if (client) return work(forwardTo(client));
    }
    throw new Error(`Another process is using ${folder}, and does not answer. Try again, or restart Mortise.`);
  }

  private async openFolder<Result>(work: (tools: Tools) => Promise<Result>): Promise<Result> {
    const { equipment, records } = this;
    await forgetAddress(equipment.folder);
    const store = await openStore(equipment.folder);
    const site = workspaceSite(store.workspace(WORKSPACE), equipment, this.machine, () => undefined);
    return work(localService(site, records)).finally(() => store.close());
  }

  private async connect({ origin, code }: Address): Promise<Client> {
    if (this.remote?.code === code) return this.remote.client;
    await this.remote?.client.close();
    const signedIn = await fetch(`${origin}/api/sign-in`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ code }),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { token = process.env.MORTISE_API_TOKEN } = (await signedIn.json()) as { token?: string };
    if (!token)
      throw new Refusal(
        'not_signed_in',
        'The server on this folder has accounts. Set MORTISE_API_TOKEN to an API token from its studio.',
      );
    const options = { capabilities: { elicitation: {} }, versionNegotiation: { mode: 'auto' } } as const;
    const client = new Client({ name: 'mortise', version }, options);
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    await client
      .connect(new StreamableHTTPClientTransport(new URL('/api/mcp', origin), { requestInit }))
      .catch((error) => {
        throw signedIn.ok
          ? error
          : new Refusal(
              'not_signed_in',
              `The server did not take MORTISE_API_TOKEN, which must be an editor's. ${messageOf(error)}`,
            );
      });
    this.remote = { code, client };
    return client;
  }
}

function forwardTo(client: Client): Tools {
  return {
    list: async () => (await client.listTools()).tools,
    call(name, args, { connection, name: caller, hasForms, inputResponses, signal, progress }): Promise<CallAnswer> {
      const _meta = { [ON_BEHALF]: { connection, name: caller, hasForms } };
      const params = { name, arguments: args, _meta, inputResponses };
      return client.callTool(params, { signal, onprogress: progress, timeout: CALL_MS, allowInputRequired: true });
    },
  };
}
