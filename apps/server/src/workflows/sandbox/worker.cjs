// The worker thread in which QuickJS runs. It is started from its text, so it imports nothing of ours.
const { parentPort, workerData } = require('node:worker_threads');

/** @type {typeof import('quickjs-emscripten')} */
const { newQuickJSWASMModule, newVariant, RELEASE_SYNC } = require(workerData.library);

const PAGE = 65_536;

/**
 * Runs inside QuickJS, where it takes the clock and chance away before it calls the code.
 * @param {string} text
 */
function guest(text) {
  const { body, names, variables, now, seed } = JSON.parse(text);
  const { stringify } = JSON;
  globalThis.Date = new Proxy(Date, {
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now], newTarget),
    apply: (target) => new target(now).toString(),
  });
  Date.now = () => now;
  Date.prototype.constructor = Date;
  let state = [...seed].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16_777_619), 2_166_136_261);
  Math.random = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  };

  const run = new Function(...names, `'use strict'; {${body}\n}`);
  // JSON would turn each of these into null or {} without a word.
  return stringify(run(...names.map((/** @type {string} */ name) => variables[name])), (_key, value) => {
    if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError(`the result holds ${value}`);
    const kind = [Promise, Map, Set, Function].find((type) => value instanceof type);
    if (kind) throw new TypeError(`the result holds a ${kind.name}, which is not JSON`);
    return value;
  });
}

async function serve() {
  // QuickJS asks this thread for the local offset. A run must compute the same on a server in any zone.
  Date.prototype.getTimezoneOffset = () => 0;
  // QuickJS's own memory limit misses much of what it allocates. It cannot get past this one.
  const wasmMemory = new WebAssembly.Memory({ initial: 256, maximum: workerData.memoryBytes / PAGE });
  const quickjs = await newQuickJSWASMModule(newVariant(RELEASE_SYNC, { wasmMemory }));

  /** @param {string} text @returns {import('./sandbox.ts').Reply} */
  function evaluate(text) {
    // Each evaluation has a new engine, so none can leave anything for the next.
    const runtime = quickjs.newRuntime({ maxStackSizeBytes: 256 * 1024 });
    const context = runtime.newContext();
    const result = context.evalCode(`(${guest})(${JSON.stringify(text)})`);
    const value = context.dump(result.error ?? result.value);
    const reply = result.error ? { error: describe(value) } : { json: value };
    for (const held of [result, context, runtime]) held.dispose();
    return reply;
  }

  parentPort?.on('message', (text) => parentPort?.postMessage(evaluate(text)));
  parentPort?.postMessage({});
}

/** @param {any} thrown */
function describe(thrown) {
  // With no memory left to make an error of, QuickJS throws null.
  if (thrown === null || thrown === '') return 'out of memory';
  return thrown?.message ? `${thrown.name}: ${thrown.message}` : String(JSON.stringify(thrown));
}

serve();
