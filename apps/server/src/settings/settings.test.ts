// biome-ignore-all lint/suspicious/noTemplateCurlyInString: `${…}` is how mcp.json names a variable
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { call, mockModel, serveInProcess } from '../api/client.fixture.ts';
import { setInJsonc } from './edit-jsonc.ts';

const HAND_WRITTEN = `\uFEFF{
\t// Mine.
\t"servers": {
\t\t"db": {
\t\t\t"command": "no-such-command", // not installed
\t\t\t"args": ["--api-key", "SECRET-1", "postgres://me:SECRET-2@localhost/db", "--token=SECRET-3", "plain"],
\t\t\t"env": { "KEY": "SECRET-4", "PORT": 5432, "FROM": "\${HOME}" }
\t\t}, // after db
\t\t/* before shop */
\t\t"shop": { "serverUrl": "http://127.0.0.1/mcp?key=SECRET-5", "headers": { "X-Key": "SECRET-6" }, "enabled": false },
\t},
}
`.replaceAll('\n', '\r\n');

async function withConfig(text) {
  const folder = scratchFolder();
  const file = path.join(folder, 'mcp.json');
  if (text) writeFileSync(file, text);
  const server = await serveInProcess({ folder });
  return {
    ...server,
    file,
    read: () => readFileSync(file, 'utf8'),
    list: async () => (await server.call('GET', '/mcp-servers')).body,
  };
}

test('secrets never reach the browser, and an edit keeps them and every comment', async () => {
  const { call, read, list } = await withConfig(HAND_WRITTEN);
  await expect.poll(async () => (await list()).servers[0].error, { timeout: 20_000 }).toContain('was not found');
  const listed = await list();
  expect(JSON.stringify(listed)).not.toContain('SECRET');
  expect(listed).toMatchObject({ problems: [], servers: [{ status: 'failed' }, { status: 'disabled' }] });
  const [db, shop] = listed.servers.map(({ fields }) => fields);
  expect([db.args.at(-1), db.env.FROM]).toEqual(['plain', '${HOME}']);

  await call('PATCH', '/mcp-servers/db', db);
  expect(read()).toBe(HAND_WRITTEN);
  await call('PATCH', '/mcp-servers/db', { ...db, args: db.args.slice(2) });
  await call('PATCH', '/mcp-servers/shop', { ...shop, url: shop.url.replace('/mcp', '/v2') });
  await call('POST', '/mcp-servers', { name: 'new', command: 'other', args: [], disabled: true });
  expect(parse(read().slice(1)).servers).toEqual({
    db: {
      command: 'no-such-command',
      args: ['postgres://me:SECRET-2@localhost/db', '--token=SECRET-3', 'plain'],
      env: { KEY: 'SECRET-4', PORT: 5432, FROM: '${HOME}' },
    },
    shop: { serverUrl: 'http://127.0.0.1/v2?key=SECRET-5', headers: { 'X-Key': 'SECRET-6' }, enabled: false },
    new: { command: 'other', disabled: true },
  });
  expect(read()).toContain('\r\n\t\t"new": {\r\n\t\t\t"command": "other",');

  const moved = await call('PATCH', '/mcp-servers/shop', { url: 'http://localhost/mcp' });
  expect(moved.body.error.message).toContain('only to the host');
  await call('DELETE', '/mcp-servers/shop');
  for (const comment of ['\uFEFF', '// Mine.', '// not installed', '// after db', '/* before shop */'])
    expect(read()).toContain(comment);
  expect((await list()).servers.map(({ name }) => name)).toEqual(['db', 'new']);
});

test.each(['{"mcpServers": {"a": ', '{"a": {"command": "no-such-command"}}', '[]'])(
  '%s is left as it is',
  async (text) => {
    const { call, read } = await withConfig(text);
    expect((await call('POST', '/mcp-servers', { name: 'new', command: 'other' })).status).toBe(422);
    expect(read()).toBe(text);
  },
);

test('a first server makes a private file', async () => {
  const { call, file, read } = await withConfig();
  await call('POST', '/mcp-servers', { name: 'new', command: 'other', disabled: true });
  expect(read()).toBe(`${JSON.stringify({ mcpServers: { new: { command: 'other', disabled: true } } }, null, 2)}\n`);
  expect(statSync(file).mode & 0o077).toBe(0);
});

test('any value can be set over any other, with comments on every line', () => {
  const key = fc.constantFrom('a', 'b', 'c');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.nat(3),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value')),
    ),
  }));
  const property = fc.property(value, value, fc.constantFrom(0, 2), fc.boolean(), (from, to, indent, commented) => {
    const text = JSON.stringify({ it: from, last: 1 }, null, indent).replace(/$/gm, commented ? ' // c, }' : '');
    const errors = [];
    expect(parse(setInJsonc(text, ['it'], to), errors)).toEqual({ it: to, last: 1 });
    expect(errors).toEqual([]);
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});

test('a SKILL.md dropped in while the server runs is used, and can be disabled, edited and removed', async () => {
  const done = { text: 'Done.' };
  const model = await mockModel([call('get_skill_detail', { skillName: 'voice' }), done, done]);
  const server = await serveInProcess({ env: model.env });
  const skill = (name) => `---\nname: ${name}\ndescription: How we write.\n---\nShort sentences.`;
  mkdirSync(path.join(server.folder, 'skills/voice'), { recursive: true });
  writeFileSync(path.join(server.folder, 'skills/voice/SKILL.md'), skill('voice'));
  const page = await server.openPage();
  const sent = () => JSON.stringify(model.requests.at(-1));
  await page.ask('Write');
  expect(sent()).toMatch(/voice: How we write.*Short sentences/);

  await server.call('POST', '/skills', { text: skill('other') });
  await server.call('PATCH', '/skills/voice', { disabled: true });
  expect((await server.call('PATCH', '/skills/voice', { text: skill('tone'), was: 'Older' })).status).toBe(409);
  await server.call('PATCH', '/skills/voice', { text: skill('tone'), was: skill('voice') });
  await page.ask('Again');
  expect(sent().match(/\w+(?=: How we write)/g)).toEqual(['other']);
  for (const text of [skill('other'), skill('../out'), 'No frontmatter'])
    expect((await server.call('POST', '/skills', { text })).status).toBe(400);

  await server.call('DELETE', '/skills/tone');
  expect((await server.call('GET', '/skills')).body.skills).toMatchObject([{ name: 'other', editable: true }]);
  expect(readdirSync(path.join(server.folder, 'removed-skills'), { recursive: true }).join()).toContain('SKILL.md');
});
