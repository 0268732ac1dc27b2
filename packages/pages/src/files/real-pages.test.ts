import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { converse, read } from '../agent/agent.fixture.ts';
import { printMarkup, readMarkup, readPageFile, walkNodes } from '../index.ts';
import { catalog, normalised, openPage } from '../pages.fixture.ts';

describeWith(['corpus'], 'real pages', ({ corpus }) => {
  const filesIn = (folder) => readdirSync(path.join(corpus, 'pages', folder)).map((name) => `${folder}/${name}`);
  const textOf = (name) => readFileSync(path.join(corpus, 'pages', name), 'utf8');

  describe.each(['tinyengine', 'lowcode-engine'].flatMap(filesIn))('%s', (name) => {
    const text = textOf(name);
    const file = readPageFile(text, catalog);
    const nodes = [...walkNodes(file.page)];

    test('is written back byte for byte, so no added id leaks', () => {
      expect(new Set(nodes.map(({ id }) => id)).size).toBe(nodes.length);
      expect(file.write(file.page)).toBe(text);
    });

    test('each subtree survives markup and back', () => {
      for (const node of nodes) {
        const { nodes: back, faults } = readMarkup(printMarkup(node));
        expect({ nodes: normalised(back), faults }).toEqual({ nodes: [normalised(node)], faults: [] });
      }
    });

    test('each node can be replaced by its own markup, which changes nothing in the file', async () => {
      const { edit, page } = openPage(file.page, file.catalog);
      for (const node of nodes.slice(1)) await edit([{ op: 'replace', id: node.id, markup: printMarkup(node) }]);
      expect(JSON.parse(file.write(await page()))).toEqual(JSON.parse(text));
    });

    test('an edit changes only its node, and its undo gives the same bytes', async () => {
      const { edit, page, undo } = openPage(file.page, file.catalog);
      const step = Math.ceil(nodes.length / 8);
      for (const { id } of nodes.filter(({ props }, index) => props && index % step === 0)) {
        await edit([{ op: 'set', id, props: { probe: 'here' } }], id);
        const written = file.write(await page());
        expect(written.match(/"probe"/g)).toHaveLength(1);
        expect(JSON.parse(written, (key, value) => (key === 'probe' ? undefined : value))).toEqual(JSON.parse(text));
        if (id !== file.page.id) await edit([{ op: 'remove', id }], id);
        await undo(id);
        expect(file.write(await page())).toBe(text);
      }
    });

    test('the model is shown a short outline, and no embedded file', async () => {
      const { reads } = await converse(file.page, { catalog: file.catalog }).turn([read({ nodeId: file.page.id })]);
      expect(reads[0].length).toBeLessThan(Math.min(text.length / 3, 8_000));
      expect(reads[1]).toContain(`id="${nodes[1].id}"`);
      expect(reads.join()).not.toMatch(/base64,.{100}/);
    });
  });

  test.each(filesIn('materials'))('%s is told apart from a page', (name) => {
    expect(() => readPageFile(textOf(name), catalog)).toThrow('a bundle of materials, not a page');
  });
});
