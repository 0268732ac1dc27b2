import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  resolve: { conditions: ['mortise-source', ...defaultClientConditions] },
  build: {
    outDir: '../../dist/studio',
    emptyOutDir: true,
    license: { fileName: 'third-party-licenses.md' },
    // The content security policy admits files from this origin, and nothing inline.
    assetsInlineLimit: 0,
    // The first versions with light-dark(), which a rewrite for older ones would break inside variables.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    rolldownOptions: {
      input: ['index.html', 'published.html'].map((file) => `${import.meta.dirname}/${file}`),
      checks: { moduleLevelDirective: false },
    },
  },
});
