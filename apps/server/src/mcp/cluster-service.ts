import type { Equipment } from '../agent/equipment.ts';
import { joinCluster } from '../cluster/join-cluster.ts';
import { WORKSPACE } from '../store/open-store.ts';
import { openMachine } from '../workflows/host.ts';
import { localService } from './local-service.ts';
import type { ToolService } from './mcp-server.ts';
import { OpenPages } from './open-pages.ts';
import { ReadRecords } from './read-records.ts';
import { workspaceSite } from './site.ts';

/** The tools of a store on PostgreSQL. This is one more of its processes, so the servers' canvases follow its edits. */
export async function openClusterService(
  url: string,
  equipment: Equipment,
): Promise<ToolService & { close(): Promise<void> }> {
  const { store, settings, peers, close } = await joinCluster(url);
  const machine = openMachine({ settings, kit: { tools: equipment.tools, mcpServers: equipment.mcp } });
  const openPages = new OpenPages(peers);
  const site = workspaceSite(store.workspace(WORKSPACE), equipment, machine, () => openPages.current(WORKSPACE));
  return { ...localService(site, new ReadRecords()), close: () => machine.close().then(close) };
}
