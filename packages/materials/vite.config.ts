import { defaultClientConditions, defineConfig } from 'vite';

// The materials as one readable module, which every exported project gets a copy of.
export default defineConfig({
  root: import.meta.dirname,
  resolve: { conditions: ['mortise-source', ...defaultClientConditions] },
  oxc: { jsx: { development: false } },
  build: {
    outDir: '../../dist/export',
    emptyOutDir: true,
    minify: false,
    rolldownOptions: { external: /^react(-dom)?(\/|$)/, checks: { moduleLevelDirective: false } },
    lib: { entry: 'src/standalone/index.ts', formats: ['es'], fileName: (): string => 'runtime.js' },
  },
});
