import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeWith } from '../../../test/needs.ts';
import { checkProject } from '../check/check-project.ts';
import { checkSchemas } from '../check/manifests.ts';
import { Project } from '../check/project.ts';

const PROJECT = path.dirname(import.meta.dirname);
const view = (body, members = '') => `@ComponentV2\nstruct Planted {\n${members}\nbuild() {\n${body}\n}\n}`;

/** Each is a file of its own, with what the check must say of it. */
const PLANTED = [
  ['const a = (;', 'expected'],
  ['var a = 1;', 'arkts-no-var'],
  ['const [a] = [1];', 'arkts-no-destruct-decls'],
  [view('Row()\nRow()'), 'build() takes one child'],
  [view('Row() { console.log("a") }'), 'Only views'],
  [view('Row() { if (true) { let a = 1 } }'), 'Only views'],
  [view('List() { ForEach([1], () => { Text("a") }, () => "") }'), 'List takes only ListItem'],
  [view('Row() { Span("a") }'), 'must be inside Text'],
  [view('Scroll() { Row()\nRow() }.width(1)'), 'Scroll takes one child'],
  [view('Row() { ForEach([1], () => { Row() }) }'), 'needs a key function'],
  [view('MessageBubble()'), 'requires "text"'],
  [view('TypingDots({ lit: true })'), 'has no @Param'],
  [view('Row()', '@Link a: number;'), 'V1 decorator'],
  [view('Row()', '@Local a = 1;'), 'needs a type'],
  [view('Row().onClick(() => { this.a = 2 })', '@Param a: number = 1;'), 'only the parent may set'],
  [view('Row()', "a: number = 1;\n@Monitor('a') b() {}"), 'never fires'],
  ['class A { @Trace a: number = 1; }', 'needs an @ObservedV2'],
  ["const a = $r('app.media.absent');", '"absent" is not declared'],
  ["const a = 'ohos.permission.CAMERA';", 'must request ohos.permission.CAMERA'],
];
const MISTYPED = [
  ['const a: number = "1";', 'not assignable'],
  [view('Text("a").fontSise(1)'), 'fontSise'],
  ["import { http } from '@kit.NetworkKit';\nhttp.createHttp().requestInStream(1);", 'not assignable'],
  ["import { AgentRuntime } from 'agent_runtime';\nnew AgentRuntime({ maxIterations: '1' });", 'not assignable'],
  ['const a = JSON.parse("1");', 'arkts-no-any-unknown'],
];
const fileOf = (index) => `entry/src/main/ets/Planted${index}.ets`;

const copy = mkdtempSync(path.join(tmpdir(), 'mortise-harmony-'));
beforeAll(() => {
  cpSync(PROJECT, copy, { recursive: true, filter: (file) => !file.endsWith('node_modules') });
  for (const [index, [code]] of [...PLANTED, ...MISTYPED].entries()) {
    writeFileSync(path.join(copy, fileOf(index)), `${code}\nexport {};`);
  }
  const spoil = (file, from, to) =>
    writeFileSync(path.join(copy, file), readFileSync(path.join(copy, file), 'utf8').replace(from, to));
  spoil('entry/src/main/resources/zh_CN/element/string.json', '"save"', '"saved"');
  spoil('entry/src/main/resources/base/profile/main_pages.json', 'Index', 'Home');
  spoil('entry/src/main/module.json5', 'INTERNET', 'VIBRATE');
  spoil('AppScope/app.json5', '1000', '"one"');
});
afterAll(() => rmSync(copy, { recursive: true }));

const unnoticed = (planted, output) =>
  planted.filter(
    ([, words], index) => !output.some((line) => line.startsWith(`${fileOf(index)}:`) && line.includes(words)),
  );

test('with no SDK, the project passes', () => {
  expect(checkProject(PROJECT, {}).findings).toEqual([]);
});

test('the command fails on each planted error, and says what it left out', () => {
  const env = { ...process.env, OHOS_SDK_DIR: '', MORTISE_CORPUS: '' };
  const command = `jiti apps/harmony/check/main.ts "${copy}"`;
  const { status, stdout } = spawnSync(`npx ${command}`, { shell: true, env, encoding: 'utf8' });
  expect(unnoticed(PLANTED, stdout.split('\n'))).toEqual([]);
  for (const words of [
    '"save" is not declared in resources/zh_CN',
    'pages/Home.ets',
    'must request ohos.permission.INTERNET',
  ]) {
    expect(stdout).toContain(words);
  }
  expect(stdout).toMatch(/Left out: types.*OHOS_SDK_DIR.*\nLeft out: .*schemas/);
  expect(status).toBe(1);
});

test('a folder that is no SDK is refused', () => {
  expect(() => checkProject(PROJECT, { sdk: copy })).toThrow("not an SDK's ets folder");
});

describeWith(['corpus'], 'against the schemas', ({ corpus }) => {
  test('the manifests validate, and a spoilt one does not', () => {
    const faulty = (root) =>
      [...checkSchemas(new Project(root), path.join(corpus, 'harmony/schemas'))].map(({ file }) => file);
    expect([faulty(PROJECT), faulty(copy)]).toEqual([[], ['AppScope/app.json5']]);
  });
});

describeWith(['ohos-sdk'], 'against the API 12 declarations', (paths) => {
  test('every planted error is found, and no source of the project has one', () => {
    const { findings } = checkProject(copy, { sdk: paths['ohos-sdk'] });
    const output = findings.map(({ file, message }) => `${file}: ${message}`);
    expect(unnoticed([...PLANTED, ...MISTYPED], output)).toEqual([]);
    expect(output.filter((line) => !/Planted|zh_CN|Home\.ets|INTERNET/.test(line))).toEqual([]);
  });
});
