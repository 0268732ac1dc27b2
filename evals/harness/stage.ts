import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { BrowserContext } from 'playwright-core';
import { startServer } from '../../bench/src/built-server.ts';
import { launchChromium } from '../../bench/src/chromium.ts';
import { Api } from './api.ts';

/** What all the tasks of a run share. */
export interface Stage {
  api: Api;
  browser: BrowserContext;
  /** Stands for the outside service that some workflows must call. */
  receiver: { url: string; bodies: string[] };
  close(): Promise<void>;
}

/** The built server, on a data folder of its own, with a browser. `model` holds its `MORTISE_` model settings. */
export async function openStage(model: NodeJS.ProcessEnv, chromium?: string): Promise<Stage> {
  const [server, browser] = await Promise.all([
    startServer({ ...model, MORTISE_ALLOW_PRIVATE: '127.0.0.1', MORTISE_DRAIN_SECONDS: '0' }),
    launchChromium([], chromium),
  ]);
  const bodies: string[] = [];
  const receiver = createServer(async (request, response) => {
    bodies.push(await text(request));
    response.end();
  });
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  return {
    api: new Api(server.origin),
    browser: await browser.newContext({ colorScheme: 'light' }),
    receiver: { url: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/notify`, bodies },
    async close(): Promise<void> {
      await Promise.all([browser.close(), server.close()]);
      receiver.close();
    },
  };
}
