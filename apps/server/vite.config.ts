import path from 'node:path';
import { defaultServerConditions, defineConfig } from 'vite';
import manifest from '../../package.json' with { type: 'json' };

export default defineConfig({
  root: import.meta.dirname,
  ssr: {
    // The root's dependencies are those that must be real files at run time. All others go into the bundle.
    external: Object.keys(manifest.dependencies),
    noExternal: true,
    resolve: { conditions: ['mortise-source', ...defaultServerConditions] },
  },
  build: {
    ssr: 'src/main.ts',
    target: 'node20',
    outDir: path.resolve(import.meta.dirname, '../../dist/server'),
    emptyOutDir: true,
    license: { fileName: 'third-party-licenses.md' },
    // Chunks stay beside main.js, so any of them finds the studio at ../studio.
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
