import { defaultClientConditions, defineConfig } from 'vite';

/** `<mortise-chat>` with its own React, and the runtime beside it, as modules that a page loads as they are. */
export default defineConfig({
  root: import.meta.dirname,
  base: './',
  resolve: { conditions: ['mortise-source', ...defaultClientConditions] },
  // Whatever the shell says: under a test runner it would otherwise be React's development build.
  define: { 'process.env.NODE_ENV': '"production"' },
  oxc: { jsx: { development: false } },
  build: {
    outDir: 'dist/browser',
    license: { fileName: 'third-party-licenses.md' },
    modulePreload: false,
    reportCompressedSize: false,
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    rolldownOptions: {
      input: { 'mortise-chat': 'src/element/mortise-chat.tsx', agent: 'src/element/agent.ts' },
      preserveEntrySignatures: 'allow-extension',
      output: { entryFileNames: '[name].js', chunkFileNames: 'chunks/[name]-[hash].js' },
      checks: { moduleLevelDirective: false },
    },
  },
});
