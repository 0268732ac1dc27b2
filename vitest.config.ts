import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Not Vite's defaults: their `module` picks builds for bundlers, which Node cannot load.
  ssr: { resolve: { conditions: ['mortise-source', 'node', 'development|production'] } },
  test: {
    include: ['{packages,apps,test}/**/*.test.{ts,tsx}'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
