import { defineConfig } from 'rolldown';
import manifest from './package.json' with { type: 'json' };

// Node spends about a millisecond on each module that it imports, so the runtime ships as few files.

/** Every source file that `exports` or `imports` names. Each is built to the same path under dist/. */
const sources = JSON.stringify([manifest.exports, manifest.imports]).match(/(?<="\.\/src\/)[^"]+(?=\.ts")/g) ?? [];

export default defineConfig({
  cwd: import.meta.dirname,
  input: Object.fromEntries(sources.map((name) => [name, `src/${name}.ts`])),
  external: /^[#@a-z]/,
  platform: 'neutral',
  preserveEntrySignatures: 'allow-extension',
  output: {
    dir: 'dist',
    chunkFileNames: 'chunks/[name].js',
    // The main entry point takes all that it imports statically, even what other entry points share.
    codeSplitting: { groups: [{ name: 'index', test: /src[\\/]index\.ts$/ }] },
  },
});
