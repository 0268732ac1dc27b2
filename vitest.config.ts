import { configDefaults, defineConfig } from 'vitest/config';

const modelTests = 'apps/**/*.model.test.ts';

export default defineConfig({
  // Not Vite's defaults: their `module` picks builds for bundlers, which Node cannot load.
  ssr: { resolve: { conditions: ['mortise-source', 'node', 'development|production'] } },
  test: {
    // The default leaves a core idle, and most tests wait for a server or a browser.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'main',
          include: ['{packages,apps,test}/**/*.test.{ts,tsx}'],
          exclude: [...configDefaults.exclude, modelTests],
        },
      },
      {
        // llama.cpp slows to a crawl unless it has the cores to itself, so these run last, one file at a time.
        extends: true,
        test: {
          name: 'model',
          include: [modelTests],
          sequence: { groupOrder: 1 },
          fileParallelism: false,
          testTimeout: 600_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
});
