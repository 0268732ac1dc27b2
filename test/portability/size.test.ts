import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { bundleForBrowser } from '../bundle.ts';

test('a minimal browser agent loads at most 18 kB gzipped, and its JSON Schema validator 6 kB more', async () => {
  const chunks = await bundleForBrowser('examples/browser/main.js');
  const withImports = (name) => [name, ...chunks.get(name).imports.flatMap(withImports)];
  const sizeOf = (names) => [...new Set(names)].reduce((sum, name) => sum + gzipSync(chunks.get(name).code).length, 0);
  const firstLoad = withImports('main.js');
  const validator = [...chunks.keys()].filter((name) => name.startsWith('json-validator')).flatMap(withImports);

  const [first, validating] = [sizeOf(firstLoad), sizeOf([...firstLoad, ...validator])];
  console.info(`A minimal browser agent: ${first} bytes gzipped, ${validating} with the validator.`);
  expect(first).toBeLessThanOrEqual(18_000);
  expect(validating).toBeGreaterThan(first);
  expect(validating).toBeLessThanOrEqual(24_000);
});
