import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'rolldown';

const source = (name: string): string => fileURLToPath(new URL(`src/${name}`, import.meta.url));
const installed = (name: string): string => fileURLToPath(import.meta.resolve(name));
const from = (file: string, ...names: string[]): Record<string, [string, string]> =>
  Object.fromEntries(names.map((name) => [name, [file, name]]));

/** The web globals that ArkTS lacks. They are bound inside the bundle, so the app does not see them. */
const webGlobals = {
  ...from(installed('abortcontroller-polyfill/dist/cjs-ponyfill.js'), 'AbortController', 'AbortSignal'),
  ...from(installed('event-target-shim'), 'Event', 'EventTarget'),
  ...from(installed('headers-polyfill'), 'Headers'),
  ...from(installed('web-streams-polyfill'), 'ReadableStream', 'TransformStream'),
  ...from(source('web/events.ts'), 'MessageEvent'),
  ...from(source('web/fetch.ts'), 'fetch', 'Response'),
  ...from(source('web/text.ts'), 'TextDecoder', 'TextDecoderStream', 'TextEncoder'),
  ...from(source('web/time.ts'), 'performance'),
  URL: installed('core-js-pure/stable/url/index.js'),
  URLSearchParams: installed('core-js-pure/stable/url-search-params/index.js'),
  atob: installed('core-js-pure/stable/atob.js'),
  btoa: installed('core-js-pure/stable/btoa.js'),
};

export default defineConfig({
  cwd: import.meta.dirname,
  input: { core: 'src/index.ts' },
  platform: 'browser',
  resolve: {
    conditionNames: ['mortise-source', 'browser', 'import', 'default'],
    alias: { '#platform': source('device/platform.ts'), '#files': source('device/bundled-files.ts') },
  },
  transform: {
    target: 'es2021',
    inject: { ...webGlobals, Prism: installed('prismjs/components/prism-core.js') },
    // One polyfill reads Node's `global` unguarded, and Prism would add itself to a real one.
    define: { global: '{}' },
  },
  plugins: [
    {
      name: 'declarations',
      generateBundle(): void {
        this.emitFile({ type: 'asset', fileName: 'core.d.ts', source: readFileSync(source('api.d.ts')) });
      },
    },
  ],
  // One file, in which what the runtime imports on demand is still evaluated only on demand.
  output: { dir: '../agent-runtime/src/main/ets/dist', codeSplitting: false, comments: { jsdoc: false } },
});
