import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { officialServer } from '../../../../packages/agent/src/mcp/mcp.fixture.ts';
import { runCli, scratchFolder } from '../../../../test/mortise-process.ts';
import { call, mockModel } from '../api/client.fixture.ts';
import { pageFile } from '../page-file/page-file.fixture.ts';

function folderWith(files) {
  const cwd = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    writeFileSync(path.join(cwd, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return cwd;
}

const SKILL = '---\nname: voice\ndescription: How we write.\n---\nBe brief.';
const files = { command: process.execPath, args: [officialServer('filesystem'), '.'] };

test('check says what each file holds, starts nothing and prints no secret', async () => {
  const starts = {
    command: process.execPath,
    args: ['-e', 'fs.writeFileSync("started", "SECRET")'],
    env: { A: 'SECRET' },
  };
  const cwd = folderWith({
    'tools.json': { servers: { starts, shop: { url: 'http://127.0.0.1/mcp?key=SECRET', disabled: true } } },
    'skills/voice/SKILL.md': SKILL,
  });
  const { status, stdout } = await runCli(
    ['check', 'tools.json', 'skills', 'skills/voice/SKILL.md', pageFile().file, '--json'],
    { cwd },
  );
  const skills = { kind: 'skills', skills: [{ name: 'voice', description: 'How we write.' }] };
  expect(JSON.parse(stdout).files).toMatchObject([
    {
      kind: 'mcp',
      servers: [
        { name: 'starts', transport: 'stdio' },
        { name: 'shop', transport: 'http', disabled: true },
      ],
    },
    skills,
    skills,
    { kind: 'page', nodes: 2, components: ['Text'] },
  ]);
  expect([status, stdout.includes('SECRET'), existsSync(path.join(cwd, 'started'))]).toEqual([0, false, false]);
});

test('check says what is wrong and where, and goes on to the next file', async () => {
  const cwd = folderWith({
    'a.json': '{\n"mcpServers": {"a" {}}}',
    'b.json': '{"componentName": ',
    'empty/note.txt': '',
  });
  const { status, stdout } = await runCli(['check', 'a.json', 'b.json', 'empty', 'absent'], { cwd });
  expect(status).toBe(1);
  expect(stdout).toMatch(/a\.json:2:\d+: .*b\.json: .*line 1.*no SKILL\.md.*no such file/s);
});

test('doctor tries the model and each server, and fails if any does', async () => {
  const { env } = await mockModel([{ text: 'OK' }, { text: 'OK' }]);
  const cwd = folderWith({
    'mcp.json': { mcpServers: { files } },
    'more.json': {
      mcpServers: { gone: { command: 'no-such-command' } },
      cards: { list: { tool: 'absent', template: { component: 'Colum' } } },
    },
  });
  const healthy = await runCli(['doctor', '--data', '.'], { cwd, env });
  expect(healthy).toMatchObject({ status: 0, stdout: expect.stringMatching(/✓ Model.*\n✓ MCP server "files": stdio/) });
  const ailing = await runCli(['doctor', '--mcp', 'more.json'], { cwd, env });
  expect(ailing).toMatchObject({ status: 1, stdout: expect.stringMatching(/✗ MCP server "gone".*was not found/) });
  expect(ailing.stdout).toMatch(/no tool "absent".*"list" cannot be drawn.*Colum/s);
  expect(await runCli(['check', 'more.json'], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Colum'),
  });
});

test('run uses the servers of --mcp and the skills of --skills', async () => {
  const cwd = folderWith({
    'mcp.json': { mcpServers: { files } },
    'mine/voice/SKILL.md': SKILL,
    'note.txt': 'A note.',
  });
  const replies = [
    call('files__read_text_file', { path: path.join(cwd, 'note.txt') }),
    call('get_skill_detail', { skillName: 'voice' }),
  ];
  const { env, requests } = await mockModel([...replies, { text: 'Done.' }]);
  expect((await runCli(['run', 'Read', '--mcp', 'mcp.json', '--skills', 'mine'], { cwd, env })).status).toBe(0);
  expect(JSON.stringify(requests.at(-1).messages)).toMatch(/A note\..*Be brief\./);
});

test('the design skills come with a page, and a skill of the same name replaces one', async () => {
  const mine = '---\nname: apple-design\ndescription: Orchards.\n---\nGreen.';
  const cwd = folderWith({ 'mine/apple-design/SKILL.md': mine });
  const replies = [call('get_skill_detail', { skillName: 'stripe-design' }), { text: 'Done.' }, { text: 'Hello.' }];
  const { env, requests } = await mockModel(replies);
  await runCli(['run', '金融科技', '--page', 'page.json', '--skills', 'mine'], { cwd, env });
  await runCli(['run', 'Hello'], { cwd, env });

  const [withPage, , without] = requests.map(({ messages }) => messages[0].content);
  expect(withPage).toMatch(/Orchards.*金融科技/s);
  expect(withPage).not.toContain('极简黑白');
  expect(requests[1].messages.at(-1).content).toContain('"preset":"stripe"');
  expect(without).not.toContain('金融科技');
});
