// Usage: npm run bench [-- NAME [FILTER]], where NAME is a folder beside this file.
import { existsSync, readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import path from 'node:path';

const all = readdirSync(import.meta.dirname).filter((name) =>
  existsSync(path.join(import.meta.dirname, name, 'index.js')),
);
const asked = process.argv[2];
if (asked && !all.includes(asked)) {
  console.error(`There is no benchmark "${asked}". Choose from: ${all.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of asked ? [asked] : all) {
  console.log(`\n# ${name}`);
  await import(`./${name}/index.js`);
}
