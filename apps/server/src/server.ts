import { once, setMaxListeners } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { Equipment } from './agent/equipment.ts';
import { createApp } from './api/app.ts';
import { listenerFor } from './api/event-stream.ts';
import { forgetAddress, writeAddress } from './data-folder/address.ts';
import { loadToken, signInCodeFor } from './data-folder/token.ts';
import { listen } from './listen.ts';
import { CurrentModel } from './model/current-model.ts';
import { transcriberFrom } from './model/transcription.ts';
import { log } from './operations/log.ts';
import { limitsFrom } from './operations/settings.ts';
import { endInterruptedRuns, Runner } from './runs/runner.ts';
import { openStorage, WORKSPACE } from './store/open-store.ts';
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
  const limits = limitsFrom(environment);
  const storage = await openStorage(folder, environment);
  const { store, queue, settings, peers } = storage;
  store.usage.defaultCap = limits.tokensPerMonth;
  const model = new CurrentModel(settings, environment);
  const kit = { tools: equipment.tools, mcpServers: equipment.mcp };
  const machine = openMachine({ settings, kit, model: model.whicheverIsChosen }, environment);
  let workflowRunner: WorkflowRunner | undefined;
  try {
    if (!peers) await forgetAddress(folder);
    await endInterruptedRuns(store);
    peers?.everyBeat('Ending the runs of processes that are gone', () => endInterruptedRuns(store));
    await model.restore();
    peers?.everyBeat('Following the choice of model', () => model.refresh());
    await Promise.all([equipment.refreshServers(), equipment.allSkills()]);

    const runner = new Runner(model, equipment, machine, limits.runsAtOnce);
    const streams = new AbortController();
    setMaxListeners(0, streams.signal);
    const token = await loadToken(settings, environment);
    const signInCode = signInCodeFor(token, settings);
    const workspace = store.workspace(WORKSPACE);
    const app = createApp({
      store,
      workspace,
      limits,
      model,
      runner,
      equipment,
      machine,
      transcribe,
      token,
      signInCode,
      embedders,
      built,
      stopping: stop,
      closing: streams.signal,
    });
    const server = createServer(listenerFor(app));
    const origin = await listen(server, options.host, options.port);
    workflowRunner = new WorkflowRunner(store, queue, { ...machine, keepDays });
    if (!peers) await writeAddress(folder, { origin, code: signInCode });
    onReady(`${origin}/#code=${signInCode}`);

    if (!stop.aborted) await once(stop, 'abort');
    log('info', 'Mortise is stopping.');
    // Ctrl-C is a person, who will not wait.
    const runsEnded = runner.close(stop.reason === 'SIGTERM' ? limits.drainSeconds * 1000 : 0);
    if (!peers) await forgetAddress(folder);
    // Runs end before streams do, so that whoever is watching sees how they ended.
    await runsEnded;
    await store.flush();
    streams.abort();
    await closeConnections(server);
  } finally {
    await workflowRunner?.close();
    await peers?.stop();
    await Promise.all([model.close(), equipment.close(), machine.close()]);
    await storage.close();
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
