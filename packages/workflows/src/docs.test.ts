import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { nodeTypes } from '../../../examples/node/node-type.js';
import { isFixed } from './definition/setting.ts';
import { builtinNodeTypes, portsOf, readWorkflowFile, testWorkflow, validateWorkflow } from './index.ts';
import { BLOCKS } from './validate/problem.ts';
import { hostOf, node, started } from './workflows.fixture.ts';

const root = path.resolve(import.meta.dirname, '../../..');
const file = path.join(root, 'docs/workflows.md');
const docs = readFileSync(file, 'utf8');

function settingOf([name, setting]) {
  const { required, type, options, hint } = setting;
  const facts = [
    options?.join(' / ') ?? type,
    isFixed(setting) && 'fixed',
    setting.default !== undefined && `default \`${JSON.stringify(setting.default)}\``,
  ];
  return `${required ? `**${name}**` : name} (${facts.filter(Boolean).join(', ')})${hint ? `: ${hint}` : ''}`;
}

function rowOf(type) {
  const does = type.description + (type.timeout ? ` Its timeout is ${type.timeout} s by default.` : '');
  const settings = Object.entries(type.settings).map(settingOf).join('<br>');
  return `| \`${type.type}\` | ${does} | ${settings} | ${type.output} | ${portsOf(type).join(', ')} |`;
}

test('the node reference is that of the definitions; `vitest --update` rewrites it', async () => {
  const table = [
    '| type | does | settings | output | ports |',
    '|---|---|---|---|---|',
    ...builtinNodeTypes.map(rowOf),
  ];
  const written = docs.replace(/(?<=<!-- node types -->\n).*(?=<!-- end)/s, () => `${table.join('\n')}\n`);
  await expect(written).toMatchFileSnapshot(file);
});

test('each problem is listed at the stage that it stops', () => {
  for (const [code, stage] of Object.entries(BLOCKS))
    expect(docs).toMatch(new RegExp(`^\\| ${stage} .*\`${code}\``, 'm'));
});

test('the example workflow is sound', async () => {
  const { workflow } = readWorkflowFile(/```json\n(.*?)```/s.exec(docs)[1]);
  expect(await validateWorkflow(workflow, hostOf(workflow))).toEqual([]);
});

test('the example node type is the one that is compiled, and a workflow can use it', async () => {
  expect(docs).toContain(readFileSync(path.join(root, 'examples/node/node-type.js'), 'utf8'));
  const { outcome } = await testWorkflow(hostOf(started(node('it', 'audit', { text: 'Paid' })), { nodeTypes }), 'main');
  expect(outcome.output).toEqual({ key: 'sample' });
});
