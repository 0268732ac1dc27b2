// For `node --import`: the suite imports `fs.globSync`, which Node 20 lacks and only its SDK survey uses.
import fs from 'node:fs';
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

const WITH_GLOB = 'data:text/javascript,export * from "node:fs"; export const globSync = undefined;';

export function resolve(specifier, context, next) {
  const isSuite = context.parentURL?.includes('/@modelcontextprotocol/conformance/dist/');
  return next(isSuite && specifier === 'fs' ? WITH_GLOB : specifier, context);
}

if (isMainThread && !fs.globSync) register(import.meta.url);
