// biome-ignore-all lint/suspicious/noTemplateCurlyInString: `${…}` is A2UI's own syntax
import { readFileSync } from 'node:fs';
import { ExpressionParser } from '@a2ui/web_core/expressions';
import { getQuickJS } from 'quickjs-emscripten';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { describeWith } from '../../../../../test/needs.ts';
import { A2uiCard } from '../index.ts';
import { components, listFields } from './catalog.ts';
import { cardOf, examples, testCases } from './corpus.fixture.ts';
import { functions } from './functions.ts';
import { parseInterpolation } from './interpolation.ts';

describeWith(['corpus'], 'the specification', ({ corpus }) => {
  test.each(examples(corpus))('$name resolves whole', async ({ template }) => {
    const { nodes } = await A2uiCard.open(cardOf(template));
    expect(nodes.filter(({ type }) => type === 'Missing')).toEqual([]);
    expect(JSON.stringify(nodes.map(({ text }) => text))).not.toMatch(/\$\{|undefined|NaN|\[object/);
  });

  test.each(testCases(corpus).filter(({ forRenderer }) => forRenderer))(
    'agrees on: $name',
    async ({ template, valid }) => {
      const components = [{ id: 'extra', component: 'Divider' }];
      const opening = A2uiCard.open(cardOf([...template, { version: 'v0.9', updateComponents: { components } }]));
      if (valid) expect((await opening).roots.length).toBeGreaterThan(0);
      else await expect(opening).rejects.toMatchObject({ name: 'CardError' });
    },
  );
});

test.each(['v0_9', 'v1_0'])('the catalog has every component, field, choice and function of %s', (version) => {
  const file = `node_modules/@a2ui/web_core/src/${version}/schemas/catalogs/basic/catalog.json`;
  const official = JSON.parse(readFileSync(file, 'utf8'));
  expect(Object.keys(official.components)).toHaveLength(18);
  for (const [type, schema] of Object.entries(official.components)) {
    const { component, weight, ...fields } = (schema.allOf?.at(-1) ?? schema).properties;
    const ours = Object.fromEntries(listFields(components[type]).map(({ name, kind }) => [name, kind]));
    for (const [name, field] of Object.entries(fields)) {
      expect(ours[name], `${type}.${name}`).toEqual(
        field.enum ? expect.arrayContaining(field.enum) : expect.any(String),
      );
    }
  }
  expect(Object.keys(functions).sort()).toEqual([...Object.keys(official.functions), '@index'].sort());
});

test.each([
  'plain $5 \\ text',
  'a ${/b/0} c ${d}',
  "${formatDate(value: ${/start}, format: 'E, MMM d')} • ${ pluralize( value:${n}, one:\"it's\", other:'a\\'b' ) }",
  '${formatNumber(value: -1.5, grouping: false)}',
  '\\${not} ${${/nested}}',
])('reads %s as the reference parser does', (text) => {
  const plain = (parts) =>
    JSON.stringify(parts, (key, value) => (key === 'returnType' ? undefined : value))
      .replaceAll('"@', '"')
      .replaceAll('","', '');
  expect(plain(parseInterpolation(text))).toBe(plain(new ExpressionParser().parse(text)));
});

test('a card resolves on an engine with neither DOM nor Node', async () => {
  const lib = { entry: 'packages/agent/src/cards/index.ts', formats: ['iife'], name: 'cards' };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    build: { lib, write: false, target: 'es2021' },
  });
  const field = { component: 'TextField', label: 'Zip', value: '${/zip}', validationRegexp: '^\\d{5}$' };
  const card = cardOf({ component: 'Column', children: ['In ${/zip}', field] }, { zip: '12' });
  const engine = (await getQuickJS()).newContext();
  const opened = `cards.A2uiCard.open(${JSON.stringify(card)}).then(({ roots }) => JSON.stringify(roots))`;
  const promise = engine.unwrapResult(engine.evalCode(`${output[0].code}; ${opened}`));
  engine.runtime.executePendingJobs();

  expect(JSON.parse(engine.dump(engine.unwrapResult(engine.getPromiseState(promise))))[0].children).toMatchObject([
    { text: 'In 12' },
    { problem: {} },
  ]);
});
