import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

/** OpenWorkflow migrates only a connection that it opens itself, and does not export the function that does it. */
export async function libraryMigration(
  database: 'sqlite' | 'postgres',
): Promise<(connection: unknown, schema?: string) => unknown> {
  const entry = pathToFileURL(createRequire(import.meta.url).resolve('openworkflow'));
  return (await import(/* @vite-ignore */ new URL(`${database}/${database}.js`, entry).href)).migrate;
}
