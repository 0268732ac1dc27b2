import { readFileSync, realpathSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { serveModel } from '../mock-endpoint.ts';
import { runCli, scratchFolder, startServer } from '../mortise-process.ts';
import { install, pack, ROOT } from './npm.ts';

// One install of each kind. A git URL gets the global one, which is where npm needs our help: see scripts/prepare.js.
const installs = {
  async 'the tarball, in a project'(folder) {
    const [{ tarball }] = await pack([ROOT], scratchFolder());
    await install(['--prefix', folder, '--offline', tarball], folder);
    return path.join(folder, 'node_modules/.bin/mortise');
  },
  async 'the git URL of the last commit, globally'(folder) {
    await install(['--global', '--prefix', folder, `git+${pathToFileURL(ROOT)}`], folder);
    return path.join(folder, 'bin/mortise');
  },
};

const call = (name, args) => ({ calls: [{ name, arguments: args }] });

describe.for(Object.keys(installs))('%s', (kind) => {
  let bin = '';
  beforeAll(async () => {
    bin = await installs[kind](scratchFolder());
  }, 480_000);

  /** Takes one turn in `cwd`, and resolves with the tool results that the model got. */
  async function turn(cwd, args, replies) {
    const model = await serveModel([...replies, { text: 'Done.' }]);
    onTestFinished(model.close);
    const env = { MORTISE_BASE_URL: model.baseUrl, MORTISE_API_KEY: 'key', MORTISE_MODEL: 'scripted' };
    const { status, stderr } = await runCli(['run', 'Go', ...args], { bin, cwd, env });
    expect(status, stderr).toBe(0);
    return JSON.stringify(model.requests.at(-1).messages.filter(({ role }) => role === 'tool'));
  }

  test('edits a page, with a built-in skill and a tool in TypeScript', async () => {
    const cwd = scratchFolder();
    const tool = `{ name: 'shout', description: 'Shouts.', inputSchema: { text: z.string() },
      callback: ({ text }: { text: string }) => text.toUpperCase() }`;
    writeFileSync(path.join(cwd, 'shout.ts'), `import { z } from 'zod';\nexport const Shout = ${tool};`);
    const results = await turn(
      cwd,
      ['--page', 'home.json', '--tools', 'shout.ts'],
      [
        call('get_skill_detail', { skillName: 'stripe-design' }),
        call('shout', { text: 'installed' }),
        call('diff_update_page_dsl', { ops: [{ op: 'insert', markup: '<Heading>Welcome</Heading>' }] }),
      ],
    );
    expect(results).toMatch(/Precise and trustworthy.*INSTALLED/);
    expect(JSON.parse(readFileSync(path.join(cwd, 'home.json'), 'utf8')).children).toMatchObject([
      { componentName: 'Heading', children: 'Welcome' },
    ]);
  });

  test("runs a workflow's code in the sandbox", async () => {
    const ops = [
      { op: 'add', id: 'start', type: 'manual', next: { out: ['cube'] } },
      { op: 'add', id: 'cube', type: 'code', settings: { code: 'return input.side ** 3;' } },
    ];
    const replies = [call('diff_update_workflow', { ops }), call('test_workflow', { input: { side: 111 } })];
    expect(await turn(scratchFolder(), ['--workflow', 'flow.json'], replies)).toContain('1367631');
  });

  test('serves the studio, the frame and the viewer, and exports a page', async () => {
    const { origin, token, stop } = await startServer({ bin });
    onTestFinished(() => stop());
    for (const address of ['/', '/frame/', '/frame/viewer/']) {
      const html = await (await fetch(origin + address)).text();
      const [, script] = /<script[^>]* src="([^"]+)"/.exec(html);
      const response = await fetch(new URL(script, origin + address));
      expect(response.headers.get('content-type'), address).toContain('javascript');
      await response.arrayBuffer();
    }

    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const { id } = await (await fetch(`${origin}/api/pages`, { method: 'POST', headers, body: '{}' })).json();
    const zip = await (await fetch(`${origin}/api/pages/${id}/export`, { headers })).arrayBuffer();
    const exported = Object.values(unzipSync(new Uint8Array(zip))).map((bytes) => strFromU8(bytes));
    const runtime = path.join(realpathSync(bin), '../../dist/export/runtime.js');
    expect(exported.some((text) => text.includes(readFileSync(runtime, 'utf8')))).toBe(true);
  });
});
