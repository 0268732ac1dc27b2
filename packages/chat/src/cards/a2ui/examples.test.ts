import { expect, test } from 'vitest';
import { describeWith } from '../../../../../test/needs.ts';
import { cardOf, examples, testCases } from '../../../../agent/src/cards/a2ui/corpus.fixture.ts';
import { useCards } from '../cards.fixture.ts';
import { showcase } from './showcase.fixture.ts';

/** Runs in the page. */
function inspect(cards) {
  return cards.map((card) => {
    const edge = card.getBoundingClientRect().right + 1;
    const spills = (box) => box.getBoundingClientRect().right > edge || box.scrollWidth > box.clientWidth + 1;
    // A grid scrolls by design.
    if ([...card.querySelectorAll('[data-type]:not([data-grid], [data-grid] *)')].some(spills)) return 'overflows';
    if (card.querySelector('.mortise-card-fallback p')?.textContent) return 'explained';
    return card.querySelector('.mortise-a2ui')?.offsetHeight > 0 ? 'drawn' : 'blank';
  });
}

describeWith(['chromium', 'corpus'], "the specification's cards in a browser", ({ chromium, corpus }) => {
  const open = useCards(chromium);
  const verdicts = async (page, cases) => {
    const found = await page.locator('.mortise-flex-card').evaluateAll(inspect);
    return cases.map(({ name }, index) => `${name}: ${found[index]}`);
  };

  test.each([
    ['light', 'en', 600],
    ['dark', 'zh-CN', 360],
  ])(
    'every example is drawn, fits, fetches nothing and passes axe: %s, %s, %i px',
    async (colorScheme, locale, width) => {
      const cards = [...examples(corpus).map(({ name, template }) => ({ ...cardOf(template), name })), ...showcase];
      const options = { colorScheme, props: { locale }, viewport: { width, height: 800 }, strict: false };
      const { page, outside, violations } = await open(cards, options);

      expect(cards).toHaveLength(84);
      expect(await verdicts(page, cards)).toEqual(cards.map(({ name }) => `${name}: drawn`));
      expect(await violations()).toEqual([]);
      expect(outside).toEqual([]);
    },
    120_000,
  );

  test('every test case is drawn, or else explained', async () => {
    const cases = testCases(corpus);
    const { page, violations } = await open(cases.map(({ template }) => cardOf(undefined, template)));

    expect(cases).toHaveLength(76);
    expect(await verdicts(page, cases)).toEqual(
      cases.map(({ name, draws }) => `${name}: ${draws ? 'drawn' : 'explained'}`),
    );
    expect(await violations()).toEqual([]);
  });
});
