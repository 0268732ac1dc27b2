// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how mcp.json refers to variables
import { mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../../test/mortise-process.ts';
import { describeProblem, parseMcpConfig, readMcpConfig } from '../index.ts';

const url = 'https://example.com/mcp';
const one = (entry, variables) => parseMcpConfig(JSON.stringify({ mcpServers: { it: entry } }), variables);

test.each([
  [{ command: 'npx', args: ['-p', 80], env: { A: null } }, { endpoint: { transport: 'stdio', args: ['-p', '80'] } }],
  [{ type: 'http', url }, { endpoint: { transport: 'http', guessed: false } }],
  [{ url }, { endpoint: { transport: 'http', guessed: true } }],
  [{ url: 'https://example.com/sse?a=b' }, { transport: 'sse' }],
  [
    { command: ' npx ', timeout: '5' },
    { endpoint: { command: 'npx' }, timeoutMs: 5000 },
  ],
  [{ serverUrl: url }, { endpoint: { url } }],
  [
    { type: 'streamableHttp', url, timeout: 60, autoApprove: ['a'] },
    { transport: 'http', timeoutMs: 60_000, autoApprove: ['a'] },
  ],
  [
    { type: 'streamable-http', url, timeout: 30_000, alwaysAllow: ['a'] },
    { timeoutMs: 30_000, autoApprove: ['a'] },
  ],
  [
    { command: '${UNSET}', disabled: true },
    { transport: 'stdio', disabled: true },
  ],
])('reads %j', (entry, server) => {
  expect(one(entry)).toMatchObject({ servers: [server], problems: [] });
});

test("reads VS Code's file with its comments, trailing commas, inputs and byte order mark", () => {
  const text = `\uFEFF{ // mine\r
    "inputs": [{ "id": "api-key", "type": "promptString" }, { "id": "region", "default": "eu" },],\r
    "servers": { "it": { "url": "https://\${input:region}.example.com", "headers": { "Key": "\${input:api-key}" }, }, },\r
  }`;
  const endpoint = { url: 'https://eu.example.com', headers: { Key: 'k' } };
  expect(parseMcpConfig(text, { API_KEY: 'k' })).toMatchObject({ servers: [{ endpoint }], problems: [] });
});

test.each([
  '{"mcp":{"servers":{"it":{"command":"a"}}}}',
  '{"it":{"command":"a"}}',
  '{"servers":[{"name":"it","command":"a"}]}',
])('finds the servers of %s', (text) =>
  expect(parseMcpConfig(text)).toMatchObject({ servers: [{ name: 'it' }], problems: [] }),
);

test('fills in variables once, and leaves alone what is not one', () => {
  const args = ['${A}', '${env:A}', '${EMPTY:-x}', '${UNSET:-}', '$A ${#list[@]}'];
  const { endpoint } = one({ command: 'a', args }, { A: '$& ${B}', EMPTY: '' }).servers[0];
  expect(endpoint.args).toEqual(['$& ${B}', '$& ${B}', 'x', '', '$A ${#list[@]}']);
});

test('a fault is placed by line and column, and costs only its own server', () => {
  const { servers, problems } = parseMcpConfig(`{"mcpServers": {
  "unset": {"command": "a", "env": {"KEY": "\${TOKEN}"}},
  "typed": {"command": "a", "args": "-y b"},
  "socket": {"type": "ws", "url": "ws://example.com"},
  "empty": {},
  "local": {"url": "file:///a"},
  "good": {"command": "a", "autoAprove": ["b"]}
}, "cards": [{"name": "bare", "tool": "b"}]}`);
  expect(servers.filter(({ endpoint }) => endpoint).map(({ name }) => name)).toEqual(['good']);
  expect(servers[0]).toMatchObject({ name: 'unset', transport: 'stdio', error: expect.stringContaining('TOKEN') });
  expect(problems.map(describeProblem)).toEqual([
    '2:44: MCP server "unset" was not loaded: ${TOKEN} has no value. Set the variable TOKEN.',
    '3:37: MCP server "typed" was not loaded: "args" must be a list of text, such as ["a", "b"].',
    '4:22: MCP server "socket" was not loaded: its type, "ws", is not "stdio", "http" or "sse".',
    '5:12: MCP server "empty" was not loaded: it needs a "command" to start or a "url" to connect to.',
    '6:20: MCP server "local" was not loaded: "url" must start with http:// or https://, and have no user name or password.',
    '7:28: MCP server "good": "autoAprove" does not apply, and is ignored.',
    '8:14: Card "bare" was not loaded: it needs a "template".',
  ]);
});

test.each([
  ['{"mcpServers": {\n "a": {"command": "a"}\n "b": {}}}', '3:2: It is not valid JSON: comma expected.'],
  ['{"name": "package"}', 'It has no "mcpServers"'],
  ['{"mcpServers": "a"}', 'must be an object'],
  ['{"mcpServers": {"a": {"command": "a"}, "a": {"command": "b"}}}', 'listed twice'],
  ['['.repeat(100_000), 'nested too deeply'],
])('reports a file that is wrong as a whole (%#)', (text, problem) => {
  expect(parseMcpConfig(text).problems.map(describeProblem)).toEqual([expect.stringContaining(problem)]);
});

test('any entry gives a server that can start, is disabled, or is reported', () => {
  const keys = fc.constantFrom('command', 'args', 'env', 'url', 'type', 'headers', 'oauth', 'timeout', 'disabled');
  const entries = fc.oneof(fc.jsonValue(), fc.dictionary(keys, fc.oneof(fc.jsonValue(), fc.constantFrom('sse', url))));
  const property = fc.property(entries, (entry) => {
    const { servers, problems } = one(entry);
    return Boolean(servers[0].endpoint || servers[0].disabled || (servers[0].error && problems.length > 0));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('files are read against their project, and later sources override earlier ones', async () => {
  const project = scratchFolder();
  const file = path.join(project, '.cursor/mcp.json');
  mkdirSync(path.dirname(file));
  const servers = { a: { command: 'a', args: ['${workspaceFolder}', '${userHome}'] }, b: { command: 'b' } };
  writeFileSync(file, JSON.stringify({ mcpServers: servers }));
  expect(await readMcpConfig({ mcpConfigPaths: [file, project], mcpServers: { b: { url } } })).toMatchObject({
    servers: [{ endpoint: { cwd: project, args: [project, homedir()] } }, { name: 'b', transport: 'http' }],
    problems: [{ path: project, message: 'It is a folder, not a file.' }],
  });
});
