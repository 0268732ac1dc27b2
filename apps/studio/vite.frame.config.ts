import { fileURLToPath } from 'node:url';
import { defaultClientConditions, defineConfig } from 'vite';

// A library build, because it gives a classic script. A module script would need CORS, as the frame's origin is opaque.
export default defineConfig({
  root: fileURLToPath(new URL('src/frame', import.meta.url)),
  resolve: { conditions: ['mortise-source', ...defaultClientConditions] },
  define: { 'process.env.NODE_ENV': '"production"' },
  oxc: { jsx: { development: false } },
  build: {
    outDir: fileURLToPath(new URL('../../dist/frame', import.meta.url)),
    emptyOutDir: true,
    license: { fileName: 'third-party-licenses.md' },
    // The icons are marked "use client", which means nothing in a browser bundle.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    lib: {
      entry: 'main.tsx',
      formats: ['iife'],
      name: 'frame',
      fileName: (): string => 'frame.js',
      cssFileName: 'frame',
    },
  },
});
