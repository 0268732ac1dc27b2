#!/usr/bin/env node
import { existsSync } from 'node:fs';

const cli = new URL('../dist/server/main.js', import.meta.url);

if (existsSync(cli)) {
  await import(cli.href);
} else {
  console.error('Mortise is not built. In a checkout, run "npm ci && npm run build".');
  console.error('If it came from a git URL, install it again without --ignore-scripts.');
  process.exitCode = 1;
}
