// Runs inside QuickJS: stand-ins for the HarmonyOS modules, with the quirks of their docs and source.
// `native` calls device.fixture.ts, which answers later through `deliver`.
const call = (name, ...args) => {
  const { value, failure } = JSON.parse(native(name, JSON.stringify(args)));
  if (failure) throw failure; // A plain object with a code, as some of the platform's modules throw.
  return value;
};
const receivers = [];
const expecting = (receiver) => receivers.push(receiver) - 1;
const ignore = () => {};

function noEval() {
  throw new Error('Not support eval. Forbidden using new Function()/Function().');
}
for (const sample of [() => {}, async () => {}, function* () {}]) {
  Object.defineProperty(Object.getPrototypeOf(sample), 'constructor', { value: noEval });
}
noEval.prototype = Function.prototype;
for (const name of ['performance', 'queueMicrotask', 'structuredClone', 'DOMException']) delete globalThis[name];

Object.assign(globalThis, {
  eval: noEval,
  Function: noEval,
  deliver: (id, json) => receivers[id](...JSON.parse(json)),
  setTimeout: (callback, ms = 0) => call('setTimeout', expecting(callback), ms),
  clearTimeout: (id) => call('clearTimeout', id),
  console: { debug: ignore, warn: (text) => call('log', text), error: (text) => call('log', text) },
  canIUse: () => true,
  $r: (name) => ({ name }),
  ObservedV2: ignore,
  Trace: ignore,
  FlexAlign: {},
  HorizontalAlign: {},
  VerticalAlign: {},
});

export const http = {
  createHttp() {
    const handlers = {};
    let id;
    return {
      on(event, handler) {
        handlers[event] = handler;
      },
      destroy: () => call('destroy', id),
      requestInStream: (url, options) =>
        new Promise((resolve, reject) => {
          if (id !== undefined) throw new Error('A request object serves one request.');
          Object.assign(handlers, { resolve, reject });
          id = expecting((event, value) =>
            handlers[event]?.(event === 'dataReceive' ? new Uint8Array(value).buffer : value),
          );
          call('request', id, url, options);
        }),
    };
  },
};

export const util = {
  TextDecoder: {
    create(_encoding, { fatal }) {
      const id = call('newDecoder', fatal);
      return {
        decodeToString: (bytes, { stream }) => (bytes.length ? call('decode', id, [...bytes], stream) : undefined),
      };
    },
  },
  TextEncoder: class {
    encodeInto = (text) => (text ? new Uint8Array(call('encode', text)) : undefined);
  },
};

const aliasIn = (attributes) => attributes.get('alias').join();
export const asset = {
  Tag: { ALIAS: 'alias', SECRET: 'secret', RETURN_TYPE: 'returns', CONFLICT_RESOLUTION: 'conflict' },
  ReturnType: { ALL: 'all' },
  Accessibility: {},
  ConflictResolution: { OVERWRITE: 'overwrite' },
  add: async (item) => call('addAsset', aliasIn(item), [...item.get('secret')], item.get('conflict') === 'overwrite'),
  remove: async (query) => call('removeAsset', aliasIn(query)),
  async query(query) {
    const secret = new Uint8Array(call('readAsset', aliasIn(query)));
    return [new Map(query.get('returns') === 'all' ? [['secret', secret]] : [])];
  },
};

export const fileIo = {
  OpenMode: { WRITE_ONLY: 0o1, CREATE: 0o100, TRUNC: 0o1000 },
  accessSync: (path) => call('fs', 'existsSync', path),
  mkdirSync: (path, recursive) => call('fs', 'mkdirSync', path, { recursive }),
  listFile: async (path) => call('fs', 'readdirSync', path),
  readText: async (path) => call('fs', 'readFileSync', path, 'utf8'),
  open: async (path, mode) => ({ fd: call('fs', 'openSync', path, mode === 0o1101 ? 'w' : 'r') }),
  write: async (fd, text) => call('fs', 'writeSync', fd, text),
  fsync: async () => {},
  closeSync: ({ fd }) => call('fs', 'closeSync', fd),
  rename: async (from, to) => call('fs', 'renameSync', from, to),
  unlink: async (path) => call('fs', 'unlinkSync', path),
};

export const preferences = {
  getPreferencesSync() {
    const values = call('preferences');
    return {
      getSync: (key, otherwise) => values[key] ?? otherwise,
      putSync: (key, value) => Object.assign(values, { [key]: value }),
      flush: async () => call('preferences', values),
    };
  },
};

export const deviceInfo = { osFullName: 'OpenHarmony-5.0.0', sdkApiVersion: 12, deviceType: 'phone', serial: 'S1' };
export const i18n = { System: { getSystemLanguage: () => 'en-Latn-US' } };
export const pasteboard = {};
export const LengthMetrics = {};

/** What a test sets or reads of the system's side. */
export const system = { microphone: 0, engines: [], environment: undefined };

export const abilityAccessCtrl = {
  GrantStatus: { PERMISSION_GRANTED: 0 },
  createAtManager: () => ({ requestPermissionsFromUser: async () => ({ authResults: [system.microphone] }) }),
};

export const speechRecognizer = {
  async createEngine() {
    const engine = {
      setListener: (listener) => Object.assign(engine, listener),
      startListening: () => Object.assign(engine, { holdsMicrophone: true }),
      finish: () => engine.onComplete(),
      shutdown: () => Object.assign(engine, { holdsMicrophone: false }),
    };
    system.engines.push(engine);
    return engine;
  },
};

export const context = {
  filesDir: call('filesDir'),
  getApplicationContext: () => ({ on: (_event, environment) => Object.assign(system, { environment }) }),
  resourceManager: {
    getRawFileContent: async (path) => new Uint8Array(call('rawfile', 'read', path)),
    getRawFileList: async (path) => call('rawfile', 'list', path),
    isRawDir: (path) => call('rawfile', 'isFolder', path),
    getStringSync: ({ name }) => name,
  },
};
