// A bare stdio server with the bad habits named in its arguments.
import { createInterface } from 'node:readline';

const has = (habit) => process.argv.includes(habit);
const send = (id, result) => console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
const tool = (name) => ({ name, inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } });

function die(why) {
  console.error(why);
  process.exit(1);
}

if (has('stubborn')) {
  process.on('SIGTERM', () => {});
  setInterval(() => {}, 1000);
}
if (has('broken')) die(`The key ${process.env.KEY} is not valid`);
console.log('Starting up, in words that are not JSON');

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (has('mute') || id === undefined) continue;
  if (method === 'initialize') {
    send(id, {
      protocolVersion: '2025-06-18',
      capabilities: { tools: {} },
      serverInfo: { name: 'bare', version: '1' },
    });
  } else if (method === 'tools/list') {
    send(id, { tools: [tool('about'), tool('crash')] });
  } else if (method === 'tools/call') {
    if (params.name === 'crash') die('Out of cheese');
    const { KEY, OTHER, PRIVATE } = process.env;
    send(id, { content: [], structuredContent: { pid: process.pid, KEY, OTHER, PRIVATE } });
  } else if (has('strict')) {
    die('The first request must be initialize');
  } else {
    console.log(JSON.stringify({ jsonrpc: '2.0', id, error: { code: -32601, message: 'Method not found' } }));
  }
}
