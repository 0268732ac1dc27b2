import { fileURLToPath } from 'node:url';
import { defineConfig } from 'rolldown';

/** The plugin with all that it needs, as modules that a page with no bundler loads as they are. */
export default defineConfig({
  cwd: import.meta.dirname,
  input: { 'lowcode-plugin': 'dist/index.js' },
  platform: 'browser',
  // acorn-jsx requires acorn, which would bring in its CommonJS build as a second copy.
  resolve: { alias: { acorn: fileURLToPath(import.meta.resolve('acorn')) } },
  output: { dir: 'dist/browser', cleanDir: true, chunkFileNames: 'chunks/[name]-[hash].js', minify: true },
});
