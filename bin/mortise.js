#!/usr/bin/env node
import { existsSync } from 'node:fs';

const cli = new URL('../dist/server/main.js', import.meta.url);

if (existsSync(cli)) {
  await import(cli.href);
} else {
  console.error('Mortise is not built yet. Run "npm install && npm run build" in its folder.');
  process.exitCode = 1;
}
