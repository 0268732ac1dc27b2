import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { getQuickJS } from 'quickjs-emscripten';
import { requestInStream } from './http.fixture.ts';
import { transpile } from './transpile.fixture.ts';

export const PROJECT = path.dirname(import.meta.dirname);
const KITS = path.join(import.meta.dirname, 'kits.fixture.js');
const MAIN = `
  import * as kits from '@kit.All';
  import * as library from 'agent_runtime';
  import { Assistant } from './entry/src/main/ets/Assistant';
  import * as core from './agent-runtime/src/main/ets/dist/core';
  import { EndFollower } from './agent-runtime/src/main/ets/state/EndFollower';
  import { RowSource } from './agent-runtime/src/main/ets/state/RowSource';
  import { Dictation } from './agent-runtime/src/main/ets/voice/Dictation';
  async function until(read) {
    while (!read()) await new Promise((resolve) => setTimeout(resolve, 5));
    return read();
  }
  globalThis.app = { ...kits, ...library, library, core, Assistant, EndFollower, RowSource, Dictation, until };`;

function locate(from, name) {
  if (name.startsWith('@kit.')) return KITS;
  if (name === 'agent_runtime') return path.join(PROJECT, 'agent-runtime/Index.ets');
  return path.resolve(from, '..', name) + (name.endsWith('/core') ? '.js' : '.ets');
}

const refuse = (code, message) => {
  throw Object.assign(new Error(message), { code });
};

/** What outlives the app: its files, with the entry app's own rawfile folder, its preferences and the asset store. */
export function newStorage() {
  const folder = fs.mkdtempSync(path.join(tmpdir(), 'mortise-device-'));
  const [rawfile, filesDir] = [path.join(folder, 'rawfile'), path.join(folder, 'files')];
  fs.cpSync(path.join(PROJECT, 'entry/src/main/resources/rawfile'), rawfile, { recursive: true });
  return {
    rawfile,
    filesDir,
    assets: new Map(),
    preferences: {},
    remove: () => fs.rmSync(folder, { recursive: true }),
  };
}

function storageCalls({ rawfile, filesDir, assets, preferences }) {
  const asset = (alias) => assets.get(alias) ?? refuse(24000002, 'The asset is not found.');
  const raw = {
    read: (file) => [...fs.readFileSync(file)],
    list: (folder) => fs.readdirSync(folder),
    isFolder: (file) => fs.statSync(file).isDirectory(),
  };
  return {
    filesDir: () => filesDir,
    fs: (name, ...args) => fs[name](...args),
    preferences: (values) => Object.assign(preferences, values),
    rawfile(verb, name) {
      const file = path.join(rawfile, name);
      return /^[./]/.test(name) || !fs.existsSync(file) ? refuse(9001005, 'Invalid relative path') : raw[verb](file);
    },
    readAsset: asset,
    removeAsset: (alias) => asset(alias) && assets.delete(alias),
    addAsset: (alias, secret, overwrite) =>
      assets.has(alias) && !overwrite ? refuse(24000003, 'The asset already exists.') : assets.set(alias, secret),
  };
}

/** Starts the built bundle and the transpiled ArkTS in QuickJS, which has timers, a console and the stand-in kits. */
export async function startApp(storage) {
  const runtime = (await getQuickJS()).newRuntime();
  runtime.setModuleLoader((file) => (file.endsWith('.ets') ? transpile(file) : fs.readFileSync(file, 'utf8')), locate);
  const vm = runtime.newContext();
  const app = { logs: [], requests: new Map(), quirks: {}, running: true };
  const [timers, decoders] = [[undefined], []];

  function evaluate(code, ...how) {
    const result = vm.unwrapResult(vm.evalCode(code, ...how));
    vm.unwrapResult(runtime.executePendingJobs());
    return result;
  }
  const deliver = (id, ...values) =>
    app.running && evaluate(`deliver(${id}, ${JSON.stringify(JSON.stringify(values))})`);
  const calls = {
    ...storageCalls(storage),
    log: (text) => app.logs.push(text),
    setTimeout: (id, ms) => timers.push(setTimeout(() => deliver(id), ms)) - 1,
    clearTimeout: (timer) => clearTimeout(timers[timer]),
    encode: (text) => [...new TextEncoder().encode(text)],
    newDecoder: (fatal) => decoders.push(new TextDecoder('utf-8', { fatal, ignoreBOM: true })) - 1,
    decode: (id, bytes, stream) => decoders[id].decode(new Uint8Array(bytes), { stream }),
    destroy: (id) => void Object.assign(app.requests.get(id) ?? {}, { destroyed: true }),
    request: (id, url, options) =>
      void app.requests.set(
        id,
        requestInStream(url, options, (...event) => deliver(id, ...event), app.quirks),
      ),
  };
  const native = vm.newFunction('native', (name, args) => {
    try {
      return vm.newString(JSON.stringify({ value: calls[vm.getString(name)](...JSON.parse(vm.getString(args))) }));
    } catch ({ code, message }) {
      return vm.newString(JSON.stringify({ failure: { code, message } }));
    }
  });
  vm.setProp(vm.global, 'native', native);
  const loading = vm.getPromiseState(evaluate(MAIN, path.join(PROJECT, 'main.js'), { type: 'module' }));
  if (loading.type === 'rejected') vm.unwrapResult(loading);

  return Object.assign(app, {
    /** Runs `script(app, ...args)` on the device, so it can use nothing else of the test's. Answers its result. */
    async run(script, ...args) {
      const code = `(async () => JSON.stringify([await (${script})(app, ...${JSON.stringify(args)})]))()`;
      const outcome = vm.resolvePromise(evaluate(code));
      runtime.executePendingJobs();
      return JSON.parse(vm.getString(vm.unwrapResult(await outcome)))[0];
    },
    /** As the system does it, with no warning. */
    kill() {
      app.running = false;
      for (const timer of timers) clearTimeout(timer);
      for (const request of app.requests.values()) request.unplug();
    },
  });
}
