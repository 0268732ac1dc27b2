import { readFileSync } from 'node:fs';
import path from 'node:path';
import { loadSkills } from '@mortise/agent/skills';
import { catalog } from '@mortise/materials/catalog';
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { frameForSuite } from './frame.fixture.ts';
import { sample } from './presets.fixture.ts';

const KEYWORDS = {
  'frontend-design': ['前端设计', '页面构建'],
  'apple-design': ['Apple风格', '极简黑白'],
  'airbnb-design': ['Airbnb风格', '温暖亲切'],
  'linear-design': ['Linear风格', '暗色主题'],
  'claude-design': ['Claude风格', '文学气质'],
  'stripe-design': ['Stripe风格', '金融科技'],
};
const folder = path.resolve(import.meta.dirname, '../../../../skills');

/** The theme that a skill's one operation sets. */
function themeOf(skill) {
  const text = readFileSync(path.join(folder, skill, 'SKILL.md'), 'utf8');
  return JSON.parse(/```json\n(.*)\n```/.exec(text)[1]).theme;
}

test('each design skill is found by its keywords, and has a preset of its own', async () => {
  const { list, problems } = await loadSkills({ skillPaths: [folder] });
  expect(problems).toEqual([]);
  for (const [skill, words] of Object.entries(KEYWORDS)) {
    for (const word of words) {
      expect(list.filter(({ description }) => description.includes(word)).map(({ name }) => name)).toEqual([skill]);
    }
  }
  const named = Object.keys(KEYWORDS).flatMap((skill) => themeOf(skill).preset ?? []);
  expect(named.sort()).toEqual([...catalog.theme.preset.type.oneOf].sort());
});

describeWith(['chromium'], 'the six styles', ({ chromium }) => {
  const served = frameForSuite(chromium);

  test('differ, fit a phone, and can be read in both schemes', async () => {
    const { frame, show } = await served.open(sample, { width: 360 });
    await frame.evaluate(axe.source);
    const looks = new Set();
    for (const skill of Object.keys(KEYWORDS)) {
      for (const mode of ['light', 'dark']) {
        await show({ ...sample, theme: { ...themeOf(skill), mode } });
        const { faint, width, look } = await frame.evaluate(async () => {
          const { violations } = await window.axe.run('.m-theme', { runOnly: ['color-contrast'] });
          const styleOf = (selector) => getComputedStyle(document.querySelector(selector));
          return {
            faint: violations.flatMap(({ nodes }) => nodes.map(({ html }) => html)),
            width: document.documentElement.scrollWidth,
            look: `${styleOf('.m-theme').color} ${styleOf('h1').font}`,
          };
        });
        expect({ faint, width }, `${skill}, ${mode}`).toEqual({ faint: [], width: 360 });
        looks.add(look);
      }
    }
    expect(looks.size).toBe(12);
  }, 180_000);
});
