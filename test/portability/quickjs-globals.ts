// What docs/runtime.md asks a bare engine to supply, beside timers.
import 'core-js/actual/url/index.js';
import { AbortController } from 'abort-controller/dist/abort-controller.js';

// This AbortController calls console.assert, and QuickJS has no console.
Object.assign(globalThis, { AbortController, console: { assert() {} } });
