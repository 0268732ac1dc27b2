import * as fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serveEndpoint, sse } from '../../../../test/mock-endpoint.ts';
import { runCli, scratchFolder, startCli } from '../../../../test/mortise-process.ts';
import { describeWith } from '../../../../test/needs.ts';
import { myToolSource } from '../agent/my-tool.fixture.ts';
import { call, edit, longAnswer, mockModel } from '../api/client.fixture.ts';
import { pageFile, setText } from '../page-file/page-file.fixture.ts';

async function run(args, replies, options = {}) {
  const { env, requests } = await mockModel(replies, options);
  return { ...(await runCli(['run', 'Do it', ...args], { env })), requests };
}

test('the answer and the changes go to stdout, and the plan to stderr', async () => {
  const { file, texts } = pageFile();
  const step = (step_id, name, op) => ({ step_id, name, tool: 'diff_update_page_dsl', args: { ops: [op] } });
  const steps = [step('1', 'Retitle', setText('title', 'New')), step('2', 'Tidy', { op: 'remove', id: 'note' })];
  const { status, stdout, stderr } = await run(['--page', file], [call('submit_plan', { steps }), { text: 'Done.' }]);
  expect(stdout).toMatch(/^Done\.\nChanges:\n {2}changed Text "New".*\n {2}removed Text "Old note"\n$/);
  expect(stderr).toBe(
    '· Retitle\n· Tidy\n✓ Retitle\n✓ Tidy\nThe layout was not checked, because no canvas was attached.\n',
  );
  expect([status, texts()]).toEqual([0, ['New']]);
});

test('a claimed edit is followed by "No changes.", and control characters are not passed on', async () => {
  const file = path.join(scratchFolder(), 'absent.json');
  const { stdout } = await run(['--page', file], [{ text: 'I \x1b[2Jchanged\x9b it.\r\x07' }]);
  expect(stdout).toBe('I [2Jchanged it.\nNo changes.\n');
  expect(fs.existsSync(file)).toBe(false);
});

test('--json prints one object, and a failed task is a failure', async () => {
  const bad = edit(setText('absent', 'New'));
  const { status, stdout } = await run(['--page', pageFile().file, '--json'], [bad, bad, { text: 'No such node.' }]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toEqual({
    status: 'completed',
    text: 'No such node.',
    truncated: false,
    changes: [],
    tasks: [expect.objectContaining({ status: 'failed', error: expect.stringContaining('absent') })],
    usage: expect.objectContaining({ inputTokens: expect.any(Number) }),
    modelCalls: 3,
    error: null,
  });
});

test("an answer that the model's output limit cut short is said to be so", async () => {
  const endpoint = await serveEndpoint(({ response }) =>
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(sse({ content: 'Half an' }, 'length')),
  );
  onTestFinished(endpoint.close);
  const env = { MORTISE_BASE_URL: endpoint.baseUrl, MORTISE_MODEL: 'scripted' };
  const { stdout, stderr } = await runCli(['run', 'Explain'], { env });
  expect([stdout, stderr]).toEqual(['Half an\nNo changes.\n', expect.stringContaining('output limit')]);
  expect(JSON.parse((await runCli(['run', 'Explain', '--json'], { env })).stdout).truncated).toBe(true);
});

test('a failure names its cause without the key, and still lists what was committed', async () => {
  const apiKey = 'sk-test-0123456789abcdef';
  const replies = [edit(setText('title', 'New')), { status: 401, body: { error: { message: `Revoked: ${apiKey}` } } }];
  const { status, stdout, stderr } = await run(['--page', pageFile().file], replies, { apiKey });
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^Changes:\n {2}changed/)]);
  expect(stderr).toContain('refused the API key');
  expect(stderr).not.toContain(apiKey);
});

test('Ctrl-C still lists what was committed', async () => {
  const { env } = await mockModel([edit(setText('title', 'New')), longAnswer], { delayMs: 2 });
  const started = startCli(['run', 'Do it', '--page', pageFile().file], { env });
  await started.printed(/And so on/);
  expect(await started.stop('SIGINT')).toMatchObject({ status: 1, stdout: expect.stringMatching(/\nChanges:\n.*\n$/) });
});

test('with no model it says how to set one', async () => {
  const stderr = expect.stringContaining('MORTISE_BASE_URL');
  expect(await runCli(['run', 'Hello'])).toEqual({ status: 1, stdout: 'No changes.\n', stderr });
});

test('what someone types into the file while the model thinks is not overwritten', async () => {
  const { file, texts, editByHand } = pageFile();
  const meanwhile = () => editByHand('Old title', 'Mine') ?? edit(setText('title', 'Theirs'));
  const { stdout, requests } = await run(['--page', file], [meanwhile, edit(setText('note', 'New')), { text: 'OK.' }]);
  expect(texts()).toEqual(['Mine', 'New']);
  expect(JSON.stringify(requests[1])).toContain('Mine');
  expect(stdout).not.toContain('Mine');
});

describe('a file that cannot be read fails before any model call, untouched', () => {
  const holding = (content) => (file) => fs.writeFileSync(file, content);
  test.each([
    ['broken JSON', holding('{\n  "componentName": "Page",\n  oops\n}'), /line 3/i],
    ['not UTF-8', holding(Buffer.from('{"componentName":"Page","css":"é"}', 'latin1')), /not UTF-8/],
    ['another kind of file', holding('{ "name": "a-package" }'), /componentName/],
    ['too large', (file) => holding('')(file) ?? fs.truncateSync(file, 60e6), /over 50 MB/],
    ['a folder', (file) => fs.mkdirSync(file), /a folder/],
  ])('%s', async (_kind, create, cause) => {
    const file = path.join(scratchFolder(), 'page.json');
    create(file);
    const { ino, mtimeMs, size } = fs.statSync(file);
    const result = await run(['--page', file], []);
    expect(result).toEqual({ status: 1, stdout: 'No changes.\n', stderr: expect.stringMatching(cause), requests: [] });
    expect(fs.statSync(file)).toMatchObject({ ino, mtimeMs, size });
  });
});

test("a user's tools load from outside any project, a broken one is named, and a destructive one is declined", async () => {
  const data = scratchFolder();
  fs.mkdirSync(path.join(data, 'tools'));
  const write = (name, source) => fs.writeFileSync(path.join(data, name), source);
  write('tools/my-tool.ts', myToolSource);
  write('tools/broken.js', 'export const = 1;');
  write('tools/clash.cjs', `module.exports = { name: 'submit_plan', description: '', callback() {} };`);
  write(
    'wipe.mjs',
    `import { z } from 'zod';
    export default { name: 'wipe', description: 'Wipes', inputSchema: z.object({}),
      annotations: { destructiveHint: true }, callback: () => process.exit(9) };`,
  );
  const replies = [call('my_tool', { param1: 'shout' }), call('wipe'), { text: 'Half done.' }];
  const args = ['--data', data, '--tools', path.join(data, 'wipe.mjs'), '--json'];
  const { status, stdout, stderr, requests } = await run(args, replies);
  expect(JSON.stringify(requests[1])).toMatch(/参数1说明.*SHOUT|SHOUT.*参数1说明/);
  expect(JSON.parse(stdout).changes).toEqual([{ action: 'ran', subject: '我的工具' }]);
  expect(stderr).toMatch(/broken\.js were left out.*clash\.cjs was left out.*wipe needs approval/s);
  expect(status).toBe(1);
});

describeWith(['corpus'], 'a real TinyEngine page', ({ corpus }) => {
  test('one label changes, and not one other byte', async () => {
    const original = fs.readFileSync(path.join(corpus, 'pages/tinyengine/createVm.json'), 'utf8');
    const file = path.join(scratchFolder(), 'createVm.json');
    fs.writeFileSync(file, original);
    // As a model would, it takes the id from the outline that it was shown.
    const relabel = (request) => {
      const [, id] = /id=\\"(\w+)\\" label=\\"计费模式/.exec(JSON.stringify(request));
      return edit({ op: 'set', id, props: { label: '付费方式' } });
    };
    const { status } = await run(['--page', file], [relabel, { text: '好了。' }]);
    expect(status).toBe(0);
    expect(fs.readFileSync(file, 'utf8')).toBe(original.replace('"计费模式"', '"付费方式"'));
  });
});
