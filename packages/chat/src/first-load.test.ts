import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, defaultClientConditions } from 'vite';
import { expect, test } from 'vitest';

test('all that the package exports, with its styles, is at most 80 kB gzipped at first load, React aside', async () => {
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    resolve: { conditions: ['mortise-source', ...defaultClientConditions] },
    define: { 'process.env.NODE_ENV': '"production"' },
    oxc: { jsx: { development: false } },
    build: {
      write: false,
      rolldownOptions: {
        input: ['index.ts', '../styles/index.css'].map((file) => path.join(import.meta.dirname, file)),
        external: /^react(-dom)?(\/|$)/,
        preserveEntrySignatures: 'allow-extension',
      },
    },
  });
  const loaded = new Set(output.filter((file) => file.isEntry || file.fileName.endsWith('.css')));
  for (const { imports = [] } of loaded) {
    for (const file of output) if (imports.includes(file.fileName)) loaded.add(file);
  }
  const files = [...loaded];
  expect(files.flatMap(({ moduleIds = [] }) => moduleIds).join()).toContain('marked');
  const bytes = files.reduce((sum, { code, source }) => sum + gzipSync(code ?? source).length, 0);
  expect(bytes).toBeLessThanOrEqual(80_000);
});
