import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { EXPENSES, node, started } from '../../../../packages/workflows/src/workflows.fixture.ts';
import { mortiseBin, runCli, scratchFolder } from '../../../../test/mortise-process.ts';
import { call, mockModel } from '../api/client.fixture.ts';

function fileOf(content, name = 'flow.json', folder = scratchFolder()) {
  const file = path.join(folder, name);
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  return file;
}

async function run(file, replies, env = {}) {
  const model = await mockModel([...replies, { text: 'It works.' }]);
  const ended = await runCli(['run', 'Do it', '--workflow', file], { env: { ...model.env, ...env } });
  return { ...ended, prompts: JSON.stringify(model.requests) };
}

const write = (...ops) => call('diff_update_workflow', { ops });
const ask = (message) => write({ op: 'set', id: 'ask', settings: { message } });

test('run creates the file, and tests it in the sandbox', async () => {
  const file = path.join(scratchFolder(), 'new.json');
  const build = write(...EXPENSES.nodes.map((added) => ({ op: 'add', ...added })));
  const { status, stdout, stderr, prompts } = await run(file, [
    build,
    call('test_workflow', { input: { amount: 5000 } }),
  ]);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(EXPENSES);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^It works\.\nChanges:\n {2}added manual "start"/)]);
  expect(prompts).toMatch(/completed\..*Pay 5000\?/);
  expect(stderr).not.toContain('has not passed a test');
});

test('what someone types into the file stays, and a claim with no test after the last edit is marked', async () => {
  const file = fileOf(EXPENSES);
  function meanwhile() {
    writeFileSync(file, readFileSync(file, 'utf8').replace('Pay {{input.amount}}?', 'Mine'));
    return ask('Theirs');
  }
  const { stderr } = await run(file, [meanwhile, call('test_workflow'), write({ op: 'set', id: 'save', retries: 2 })]);
  expect(JSON.parse(readFileSync(file, 'utf8')).nodes.slice(2, 4)).toMatchObject([
    { settings: { message: 'Mine' } },
    { retries: 2 },
  ]);
  expect(stderr).toContain('has not passed a test');
});

test('the model learns the name of a secret and never its value, and with no terminal a live test is declined', async () => {
  const env = { MORTISE_DATA: scratchFolder() };
  const secret = (input, ...args) =>
    String(spawnSync(process.execPath, [mortiseBin, 'secret', ...args], { env, input }).stdout);
  expect(secret('hunter2\r\n', 'CRM', 'crm.test')).toBe('Stored CRM, for https://crm.test.\n');
  expect(secret('')).toBe('CRM: https://crm.test\n');

  const get = node('get', 'http', { url: 'https://crm.test/', headers: { Authorization: '{{secrets.CRM}}' } });
  const replies = [call('test_workflow'), call('test_workflow_live', { revision: 0, mocks: { get: {} } })];
  const { prompts, stderr } = await run(fileOf(started(get)), replies, env);
  expect(prompts).toContain('Known secrets: CRM');
  expect(prompts).not.toContain('hunter2');
  expect(stderr).toContain('test_workflow_live needs approval');
  expect(secret('', 'CRM', '--remove')).toBe('Removed CRM.\n');
});

test('a file of another kind is left as it is, and no model is called', async () => {
  const file = fileOf('{"componentName":"Page"}');
  expect(await run(file, [])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not a workflow'),
    prompts: '[]',
  });
  expect(readFileSync(file, 'utf8')).toBe('{"componentName":"Page"}');
});

test('check says what each file holds, or what is wrong and where', async () => {
  const folder = scratchFolder();
  const files = {
    'windows.json': `\ufeff${JSON.stringify(EXPENSES, null, 2).replaceAll('\n', '\r\n')}`,
    'caller.json': started(node('it', 'sub_workflow', { workflow: 'windows.json' })),
    'outside.json': started(node('it', 'sub_workflow', { workflow: '../windows.json' })),
    'slip.json': started(node('it', 'htp')),
    'broken.json': '{\n  "nodes": [\n    {"id": "a" "type": "manual"}',
    'foreign.json': { nodes: [], connections: {} },
  };
  const paths = Object.entries(files).map(([name, content]) => fileOf(content, name, folder));
  const { status, stdout } = await runCli(['check', '--json', ...paths]);
  const saying = (pattern) => ({ problems: [{ message: expect.stringMatching(pattern) }] });
  expect(JSON.parse(stdout).files).toMatchObject([
    { kind: 'workflow', nodes: EXPENSES.nodes.map(({ id, type }) => ({ id, type })), problems: [] },
    { kind: 'workflow', problems: [] },
    saying(/There is no file/),
    saying(/^it: .*Did you mean http/),
    saying(/line 3/),
    saying(/other tools' workflows/),
  ]);
  expect(status).toBe(1);
});
