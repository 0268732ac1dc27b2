import { once, setMaxListeners } from 'node:events';
import { createServer, type Server } from 'node:http';
import { Accounts } from './accounts/accounts.ts';
import { Outfits } from './accounts/outfits.ts';
import type { Equipment } from './agent/equipment.ts';
import { createApp } from './api/app.ts';
import { listenerFor } from './api/event-stream.ts';
import { oneFolderCheck } from './cluster/one-folder.ts';
import { forgetAddress, writeAddress } from './data-folder/address.ts';
import { loadToken, signInCodeFor } from './data-folder/token.ts';
import { isLoopback, listen } from './listen.ts';
import { CurrentModel } from './model/current-model.ts';
import { transcriberFrom } from './model/transcription.ts';
import { log } from './operations/log.ts';
import { limitsFrom } from './operations/settings.ts';
import { endInterruptedRuns, Runner } from './runs/runner.ts';
import { openStorage } from './store/open-store.ts';
import { keepDaysFrom } from './workflows/runs/upkeep.ts';
import { WorkflowRunner } from './workflows/runs/workflow-runner.ts';

export interface ServerOptions {
  folder: string;
  host: string;
  port?: number;
  /** The origin that people open, through a proxy. */
  publicUrl?: string;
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
  const { folder, environment, built, equipment, embedders, host, publicUrl } = options;
  const transcribe = transcriberFrom(environment);
  const keepDays = keepDaysFrom(environment);
  const limits = limitsFrom(environment);
  const storage = await openStorage(folder, environment);
  const { store, queue, settings, peers } = storage;
  store.usage.defaultCap = limits.tokensPerMonth;
  const model = new CurrentModel(settings, environment);
  let outfits: Outfits | undefined;
  let workflowRunner: WorkflowRunner | undefined;
  try {
    if (!peers) await forgetAddress(folder);
    await endInterruptedRuns(store);
    peers?.everyBeat('Ending the runs of processes that are gone', () => endInterruptedRuns(store));
    await model.restore();
    peers?.everyBeat('Following the choice of model', () => model.refresh());
    const token = await loadToken(settings, environment);
    const signInCode = signInCodeFor(token, settings);
    const required = !isLoopback(host) || publicUrl !== undefined;
    const accounts = new Accounts(store.shared, { required, token, signInCode });
    const { database } = store.shared;
    outfits = new Outfits({ database, equipment, settings, model: model.whicheverIsChosen, token, environment });
    await Promise.all([equipment.refreshServers(), equipment.allSkills()]);

    const runner = new Runner(model, outfits, limits.runsAtOnce);
    const streams = new AbortController();
    setMaxListeners(0, streams.signal);
    const app = createApp({
      store,
      peers,
      checkOneFolder: peers && (await oneFolderCheck(folder, peers)),
      limits,
      accounts,
      outfits,
      reach: { host, publicUrl },
      model,
      runner,
      transcribe,
      embedders,
      built,
      stopping: stop,
      closing: streams.signal,
    });
    const server = createServer(listenerFor(app));
    const origin = await listen(server, host, options.port);
    workflowRunner = new WorkflowRunner(store, queue, { machineOf: outfits.machineOf, keepDays });
    if (!peers) await writeAddress(folder, { origin, code: signInCode });
    onReady(`${publicUrl ?? origin}/${(await accounts.state()) === 'claimed' ? '' : `#code=${signInCode}`}`);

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
    await Promise.all([model.close(), (outfits ?? equipment).close()]);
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
