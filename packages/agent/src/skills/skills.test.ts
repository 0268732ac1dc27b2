import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { describeWith } from '../../../../test/needs.ts';
import { ToolRegistry } from '../index.ts';
import { call, setUp } from '../run/run.fixture.ts';
import { describeProblem, loadSkills, parseSkill } from './index.ts';

const logger = { debug() {}, warn() {} };
const skillText = (name, body = 'Do it.') => `---\nname: ${name}\ndescription: About ${name}\n---\n\n${body}\n`;

function folderOf(contents) {
  const root = scratchFolder();
  for (const [file, content] of Object.entries(contents)) {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), content);
  }
  return root;
}

test.each([
  ['Fix issue #12 first', 'Fix issue #12 first', 0],
  ['#1 choice', '#1 choice', 0],
  ['Use for: tests', 'Use for: tests', 1],
  ['@team reviews', '@team reviews', 1],
  ['"Dark" or "light" themes', '"Dark" or "light" themes', 1],
  ['[Beta] tables', '[Beta] tables', 1],
  ['[draft]', '[draft]', 0],
  ['!important rules', '!important rules', 0],
  ['**Always** use', '**Always** use', 1],
  ['one\n  two: three', 'one two: three', 1],
  ['one\ntwo and three', 'one two and three', 1],
  ['\n  - one\n  - two', '- one - two', 0],
  ['"a: \\"b\\"" # comment', 'a: "b"', 0],
  ['>-\n  one\n  two', 'one two', 0],
  ['|\n  one\n  # two\n  ---\n  name: three', 'one\n# two\n---\nname: three', 0],
  ['1.10', '1.10', 0],
])('the description %j loads whole', (written, description, problems) => {
  const parsed = parseSkill(`---\nname: it # comment\ndescription: ${written}\nlicense: MIT\n---\nBody`);
  expect(parsed).toMatchObject({ skill: { name: 'it', description, body: 'Body' }, problems: { length: problems } });
});

test('a file from Windows reads like any other, and a fault has its line', () => {
  const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  expect(parseSkill(windows(skillText('it', 'a\n---\nb')))).toEqual(parseSkill(skillText('it', 'a\n---\nb')));
  expect(parseSkill(windows('---\nname: it\ndescription: a: b\n---\n')).problems).toMatchObject([
    { line: 3, column: 14 },
  ]);
});

test('any text loads or is reported', () => {
  const pieces = fc.constantFrom(
    '---\n',
    'name:',
    'description: ',
    '\n',
    ' ',
    'a',
    '"',
    '#',
    '|',
    '*a',
    '&a',
    '{',
    '- ',
  );
  const property = fc.property(fc.array(pieces, { maxLength: 14 }), (parts) => {
    const { skill, problems } = parseSkill(`---\n${parts.join('')}\n---\n`, 'it');
    return skill ? Boolean(skill.name && skill.description) : problems.length > 0;
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('the prompt has the catalog, and the tool has the rest, which compaction must keep', async () => {
  const root = folderOf({ 'b/SKILL.md': skillText('b'), 'b/docs/色.md': 'Blue', '.system/a/skill.md': skillText('a') });
  const detail = (file) => call('get_skill_detail', { skillName: 'b', file });
  const { run, model } = setUp([detail(), detail('docs/色.md'), { text: 'Done.' }], {
    systemPrompt: 'Be brief.',
    skillPaths: [root],
  });
  const { messages } = await run();

  expect(model.requests[0].systemPrompt).toMatch(/^Be brief\.\n\n.*get_skill_detail.*\n- a: About a\n- b: About b$/);
  expect(messages[2]).toMatchObject({ keep: true, content: expect.stringMatching(/^Do it\.\n\n.*: docs\/色\.md$/) });
  expect(messages[4].content).toBe('Blue');

  const skills = { b: { 'SKILL.md': skillText('b'), 'docs/色.md': 'Blue' }, a: skillText('a') };
  const inline = setUp([detail(), detail('docs/色.md'), { text: 'Done.' }], { systemPrompt: 'Be brief.', skills });
  expect((await inline.run()).messages).toEqual(messages);
  expect(inline.model.requests[0].systemPrompt).toBe(model.requests[0].systemPrompt);
});

test('with no skills the model is told nothing, and a loaded set can be shared', async () => {
  const none = setUp([{ text: 'Hi.' }], { skillPaths: [scratchFolder()] });
  await none.run();
  expect(none.model.requests[0]).toMatchObject({ systemPrompt: '', tools: { length: 3 } });

  const skills = await loadSkills({ skills: { a: skillText('a') } });
  const { runtime } = setUp([], { skills });
  await runtime.initialize();
  expect(runtime.skills).toBe(skills);
});

test('a later path overrides an earlier one, and inline skills override both', async () => {
  const version = (body) => folderOf({ 'a/SKILL.md': skillText('a', body), 'b/SKILL.md': skillText('b', body) });
  const skillPaths = [version('built in'), version('project')];
  const { list, problems } = await loadSkills({ skillPaths, skills: { b: skillText('b', 'inline') } });
  expect([list.map(({ body }) => body), problems]).toEqual([['project', 'inline'], []]);
});

test('nothing outside a skill can be read, by path or by link', async () => {
  const root = folderOf({ 'a/SKILL.md': skillText('a'), 'a/ok.txt': 'Fine', 'a/.env': 'secret', 'a-b/key': 'secret' });
  const links = { out: '../a-b/key', up: '..', env: '.env', same: 'ok.txt', loop: '.' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, path.join(root, 'a', name));
  const registry = new ToolRegistry();
  (await loadSkills({ skillPaths: [root] })).supply(registry, '');
  const read = (file) => registry.execute('get_skill_detail', JSON.stringify({ skillName: 'a', file }));

  for (const file of ['../a-b/key', path.join(root, 'a-b/key'), 'out', 'up/a-b/key', '.env', 'env', '../none']) {
    expect(await read(file)).toMatchObject({ isError: true, text: expect.stringMatching(/outside|hidden/) });
  }
  expect((await read('same')).text).toBe('Fine');
  expect((await read()).text).toMatch(/: ok\.txt$/);
});

test('a linked skill folder loads, and whatever does not load is reported with its path', async () => {
  const elsewhere = folderOf({ 'SKILL.md': skillText('linked') });
  const root = folderOf({
    'empty/SKILL.md': '',
    'huge/SKILL.md': skillText('huge', 'a'.repeat(200_000)),
    'leak/note.txt': '',
    'loose.md': skillText('loose'),
    'one/SKILL.md': skillText('twin'),
    'open/SKILL.md': '---\nname: open\n',
    'README.md': '# My skills',
    'two/SKILL.md': skillText('twin'),
    'wide/SKILL.md': Buffer.from(`\uFEFF${skillText('wide')}`, 'utf16le'),
  });
  symlinkSync(elsewhere, path.join(root, 'linked'));
  symlinkSync(root, path.join(root, 'loop'));
  symlinkSync('gone', path.join(root, 'dangling'));
  symlinkSync(path.join(elsewhere, 'SKILL.md'), path.join(root, 'leak/SKILL.md'));

  const { list, problems } = await loadSkills({ skillPaths: [root], logger });
  expect(list.map(({ name }) => name)).toEqual(['linked', 'twin']);
  expect(problems.map((problem) => describeProblem(problem).replaceAll(`${root}/`, ''))).toEqual(
    [
      /^dangling: It does not exist/,
      /^loose.md: .*named SKILL.md/,
      /^empty\/SKILL.md:1:1: .*empty/,
      /^huge\/SKILL.md: .*200 kB/,
      /^leak\/SKILL.md: .*outside/,
      /^open\/SKILL.md:1:1: .*does not end/,
      /^two\/SKILL.md: .*one\/SKILL.md has the name "twin"/,
      /^wide\/SKILL.md: .*UTF-8/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

describeWith(['corpus'], 'real skills', ({ corpus }) => {
  test('every one loads with its whole description, and the faulty ones are reported too', async () => {
    const root = path.join(corpus, 'skills');
    const paths = readdirSync(root, { recursive: true }).filter((file) => file.endsWith('SKILL.md'));
    const { list, problems } = await loadSkills({ skillPaths: [root], logger });
    expect(list.map((skill) => path.relative(root, skill.path)).sort()).toEqual(paths.sort());

    const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, '');
    for (const { path: file, description } of list) {
      const written = /^description:(.*(?:\r?\n +.*)*)/m.exec(readFileSync(file, 'utf8'))?.[1];
      if (written) expect(letters(description)).toBe(letters(written));
    }
    const faulty = new Set(problems.map((problem) => path.basename(path.dirname(problem.path))));
    expect([...faulty]).toEqual(['blueprint', 'browser-qa', 'laravel-verification']);
  });
});
