import { once, setMaxListeners } from 'node:events';
import { createServer, type Server } from 'node:http';
import path from 'node:path';
import { getRequestListener } from '@hono/node-server';
import type { Equipment } from './agent/equipment.ts';
import { createApp } from './api/app.ts';
import { forgetAddress, writeAddress } from './data-folder/address.ts';
import { createDataFolder } from './data-folder/data-folder.ts';
import { lockDataFolder } from './data-folder/lock.ts';
import { loadToken } from './data-folder/token.ts';
import { listen } from './listen.ts';
import { CurrentModel } from './model/current-model.ts';
import { transcriberFrom } from './model/transcription.ts';
import { randomId } from './random-id.ts';
import { endInterruptedRuns, Runner } from './runs/runner.ts';
import { openStore, WORKSPACE } from './store/open-store.ts';
import type { Store } from './store/store.ts';
import type { JobQueue } from './workflows/engine/queue.ts';
import { openSqliteQueue } from './workflows/engine/sqlite-queue.ts';
import { openMachine } from './workflows/host.ts';
import { keepDaysFrom } from './workflows/runs/upkeep.ts';
import { WorkflowRunner } from './workflows/runs/workflow-runner.ts';

export interface ServerOptions {
  folder: string;
  host: string;
  port?: number;
  /** The server closes it. */
  equipment: Equipment;
  /** The other origins on which a chat may be. */
  embedders?: string[];
  environment: NodeJS.ProcessEnv;
  /** The folder that holds the built studio and frame. */
  built: string;
}

/** How long a request or a stalled reader may hold up a shutdown. */
const GRACE_MS = 2000;

/** Serves until `stop` fires, then shuts down in order. `onReady` gets the URL that signs a browser in. */
export async function runServer(
  options: ServerOptions,
  stop: AbortSignal,
  onReady: (url: string) => void,
): Promise<void> {
  const { folder, environment, built, equipment, embedders } = options;
  const transcribe = transcriberFrom(environment);
  const keepDays = keepDaysFrom(environment);
  await createDataFolder(folder);
  const unlock = await lockDataFolder(folder);
  const model = new CurrentModel(folder, environment);
  const kit = { tools: equipment.tools, mcpServers: equipment.mcp };
  const machine = openMachine({ folder, kit, model: model.whicheverIsChosen }, environment);
  let queue: JobQueue | undefined;
  let store: Store | undefined;
  let workflowRunner: WorkflowRunner | undefined;
  try {
    await forgetAddress(folder);
    queue = await openSqliteQueue(path.join(folder, 'queue.db'));
    store = await openStore(folder, queue);
    await endInterruptedRuns(store);
    await model.restore();
    await Promise.all([equipment.refreshServers(), equipment.allSkills()]);

    const runner = new Runner(model, equipment, machine);
    const streams = new AbortController();
    setMaxListeners(0, streams.signal);
    const [token, signInCode] = [await loadToken(folder, environment), randomId(16)];
    const workspace = store.workspace(WORKSPACE);
    const app = createApp({
      workspace,
      model,
      runner,
      equipment,
      machine,
      transcribe,
      token,
      signInCode,
      embedders,
      built,
      closing: streams.signal,
    });
    const server = createServer(getRequestListener(app.fetch));
    const origin = await listen(server, options.host, options.port);
    workflowRunner = new WorkflowRunner(store, queue, { ...machine, keepDays });
    await writeAddress(folder, { origin, code: signInCode });
    onReady(`${origin}/#code=${signInCode}`);

    if (!stop.aborted) await once(stop, 'abort');
    await forgetAddress(folder);
    // Runs end before streams do, so that whoever is watching sees how they ended.
    await runner.close();
    await store.flush();
    streams.abort();
    await closeConnections(server);
  } finally {
    await workflowRunner?.close();
    await Promise.all([model.close(), equipment.close(), machine.close()]);
    await store?.close();
    await queue?.close();
    unlock();
  }
}

async function closeConnections(server: Server): Promise<void> {
  const deadline = Date.now() + GRACE_MS;
  // A connection kept alive turns idle only when its last response is out, and `close` does not look again.
  const sweep = setInterval(() => {
    if (Date.now() < deadline) server.closeIdleConnections();
    else server.closeAllConnections();
  }, 10);
  await once(server.close(), 'close');
  clearInterval(sweep);
}
