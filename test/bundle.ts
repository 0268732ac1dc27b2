import path from 'node:path';
import { rolldown } from 'rolldown';

/** Bundles a program against the built packages, as a web app would. Resolves with its minified chunks by name. */
export async function bundleForBrowser(input) {
  const bundle = await rolldown({ input, platform: 'browser', cwd: path.dirname(import.meta.dirname) });
  const { output } = await bundle.generate({ minify: true, entryFileNames: 'main.js' });
  await bundle.close();
  return new Map(output.map((chunk) => [chunk.fileName, chunk]));
}
