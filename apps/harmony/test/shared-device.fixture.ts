import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { serveModel } from '../../../test/mock-endpoint.ts';
import { newStorage, startApp } from './device.fixture.ts';

/** One device for a file's tests. */
export function sharedDevice() {
  const device = {
    run: (...args) => device.app.run(...args),
    async restart() {
      device.app?.kill();
      device.app = await startApp(device.storage);
    },
  };
  beforeAll(() => Object.assign(device, { storage: newStorage() }).restart());
  afterAll(() => {
    device.app?.kill();
    device.storage.remove();
  });
  return device;
}

export async function untilTestEnds(starting) {
  const server = await starting;
  onTestFinished(server.close);
  return server;
}

export const model = (replies, options) => untilTestEnds(serveModel(replies, options));
