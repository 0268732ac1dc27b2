import { defineConfig } from 'rolldown';

/** The plugin with all that it needs, as modules that a page with no bundler loads as they are. */
export default defineConfig({
  cwd: import.meta.dirname,
  input: { 'lowcode-plugin': 'dist/index.js' },
  platform: 'browser',
  output: { dir: 'dist/browser', cleanDir: true, chunkFileNames: 'chunks/[name]-[hash].js', minify: true },
});
