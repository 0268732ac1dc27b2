import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { AgentRuntime } from '@mortise/agent';
import { MemoryStore } from '@mortise/agent/documents';
import { ScriptedModel } from '@mortise/agent/testing';
import { editPage, emptyPage } from '@mortise/pages';
import { builtinNodeTypes } from '@mortise/workflows';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeWith } from '../needs.ts';

const ROOT = path.join(import.meta.dirname, '../..');
// Inside the repository, so that imports resolve as they do for a reader, and where git ignores it.
const FOLDER = path.join(import.meta.dirname, 'dist');

const blocks = ['extending', 'designer-plugin']
  .flatMap((name) => [
    ...readFileSync(path.join(ROOT, `docs/${name}.md`), 'utf8').matchAll(/^```(?<language>\w+)\n(?<text>.*?)^```/gms),
  ])
  .map((match) => match.groups);

const load = (file) => import(path.join(FOLDER, file));

beforeAll(() => {
  for (const { text } of blocks.filter(({ language }) => /^tsx?$/.test(language))) {
    const [, file] = /^\/\/ (\S+)\n/.exec(text) ?? expect.unreachable(`This example does not name its file:\n${text}`);
    const target = path.join(FOLDER, file);
    // An example that belongs in one of our packages imports its real neighbours.
    const source = text.replace(/(?<=from ')\.\.?\/[^']+/g, (specifier) => {
      const neighbour = path.join(ROOT, path.dirname(file), specifier);
      return existsSync(neighbour)
        ? path.relative(path.dirname(target), neighbour).replaceAll(path.sep, '/')
        : specifier;
    });
    mkdirSync(path.dirname(target), { recursive: true });
    writeFileSync(target, source);
  }
});
afterAll(() => rmSync(FOLDER, { recursive: true, force: true }));

describeWith(['designer'], 'every example', ({ designer }) => {
  test("compiles, against lowcode-engine's own types too", () => {
    const compilerOptions = { paths: { '@alilc/lowcode-engine': [path.join(designer, 'lib/index.d.ts')] } };
    const config = { extends: path.join(ROOT, 'tsconfig.json'), compilerOptions, include: ['.'], exclude: [] };
    writeFileSync(path.join(FOLDER, 'tsconfig.json'), JSON.stringify(config));
    const { status, stdout } = spawnSync('npx tsc', { cwd: FOLDER, shell: true, encoding: 'utf8' });
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  }, 180_000);
});

test('the tool and the skill reach the model', async () => {
  const { WorkingDays } = await load('tools/working-days.ts');
  const model = new ScriptedModel([
    { calls: [{ name: 'count_working_days', arguments: { from: '2030-01-04', to: '2030-01-14' } }] },
    { calls: [{ name: 'get_skill_detail', arguments: { skillName: 'house-forms' } }] },
    { text: 'Done.' },
  ]);
  const skills = { 'house-forms': blocks.find(({ language }) => language === 'md').text };
  const { messages } = await new AgentRuntime({ model, tools: [WorkingDays], skills }).run('Go');
  const results = messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
  expect(results).toEqual(['7', expect.stringContaining('Book the room')]);
});

test('the material is validated and drawn', async () => {
  const { figure } = await load('packages/materials/src/materials/figure.tsx');
  const host = Object.assign(new MemoryStore({ home: emptyPage() }), { catalog: { materials: [figure.definition] } });
  const insert = editPage(host, 'home', [{ op: 'insert', markup: '<Figure>teams</Figure>' }], {
    author: { kind: 'agent' },
  });
  await expect(insert).rejects.toThrow('value');
  const element = createElement(figure.Component, { root: { className: 'm-figure' }, value: '120' }, 'teams');
  expect(renderToStaticMarkup(element)).toBe('<p class="m-figure"><strong>120</strong> teams</p>');
});

test('the node type runs', async () => {
  const { split } = await load('packages/workflows/src/nodes/split.ts');
  expect(split.run({ text: 'a, b,,c', separator: split.settings.separator.default })).toEqual({
    items: ['a', 'b', 'c'],
  });
  expect(builtinNodeTypes.map(({ type }) => type)).not.toContain(split.type);
});

test('the host for another designer keeps the contract, and logs what a person does', async () => {
  const files = ['src/host-contract.ts', 'src/host.ts', 'src/catalog.ts'];
  const [{ contractFor }, { hostFor }, { catalog }] = await Promise.all(files.map(load));
  function openCanvas() {
    let [page, changed] = [emptyPage(), () => {}];
    return {
      selected: [],
      export: () => structuredClone(page),
      import(next) {
        page = structuredClone(next);
        return changed();
      },
      onEdit(listener) {
        changed = listener;
      },
    };
  }
  for (const { run } of contractFor(openCanvas, catalog)) await run();

  const canvas = openCanvas();
  const host = hostFor(canvas, catalog);
  await canvas.import({ ...emptyPage(), children: [{ componentName: 'Input', id: 'mine' }] });
  expect(await host.commitsAfter('home', 0)).toMatchObject([
    { author: { kind: 'person' }, edits: [{ writes: ['mine'] }] },
  ]);
});
