// The built server on SQLite. Usage: npm run bench -- server [start | lists | streams]
import { measureLists } from './lists.ts';
import { measureStart } from './start.ts';
import { measureStreams } from './streams.ts';

const PARTS = { start: measureStart, lists: measureLists, streams: measureStreams };

for (const [name, measure] of Object.entries(PARTS)) {
  if ((process.argv[3] ?? name) === name) console.log(`\n${await measure()}`);
}
