import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { frameForSuite } from './frame.fixture.ts';
import { landing, node, oddities, pageOf, pricing } from './pages.fixture.ts';

/** Runs in the frame. A canvas turns any CSS colour into the pixel that a person sees. */
function contrastOf(element) {
  const canvas = document.createElement('canvas').getContext('2d');
  const { color, backgroundColor } = getComputedStyle(element);
  const [dark, light] = [color, backgroundColor]
    .map((paint) => {
      canvas.fillStyle = paint;
      canvas.fillRect(0, 0, 1, 1);
      const linear = (byte) => (byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
      const [red, green, blue] = Array.from(canvas.getImageData(0, 0, 1, 1).data, linear);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    })
    .sort((first, second) => first - second);
  return (light + 0.05) / (dark + 0.05);
}

describeWith(['chromium'], 'the look of a page', ({ chromium }) => {
  const served = frameForSuite(chromium);

  test.each([360, 760, 1280])('nothing overflows at %i px', async (width) => {
    const view = await served.open(pageOf([]), { width });
    for (const page of [landing, pricing, oddities]) {
      await view.show(page);
      const overflowing = await view.frame.evaluate(() =>
        [...document.querySelectorAll('.m-page *')]
          .filter((element) => element.getBoundingClientRect().right > innerWidth + 0.5)
          .map((element) => element.className),
      );
      expect(overflowing).toEqual([]);
    }
  });

  test('text on any accent has a contrast of 4.5, in both schemes', async () => {
    const children = [node('Button', { id: 'button' }, 'Go'), node('Section', { id: 'band', tone: 'accent' })];
    const view = await served.open(pageOf(children));
    const fills = new Set();
    const accents = [
      'gold',
      'black',
      'white',
      '#777',
      '#3b82f6',
      '#ff385c',
      'hsl(160 84% 39%)',
      '#0000ff80',
      'not a colour',
    ];
    for (const accent of accents) {
      for (const mode of ['light', 'dark']) {
        await view.show(pageOf(children, { theme: { accent, mode } }));
        for (const id of ['button', 'band']) {
          expect(await view.node(id).evaluate(contrastOf), `${id}, ${accent}, ${mode}`).toBeGreaterThanOrEqual(4.5);
        }
      }
      fills.add(await view.node('button').evaluate((button) => getComputedStyle(button).backgroundColor));
    }
    expect(fills.size).toBe(accents.length);
  });

  test("an auto page takes the studio's scheme, and a page with a mode keeps its own", async () => {
    const view = await served.open(pageOf([]), { colorScheme: 'dark' });
    const background = () => view.frame.locator('.m-theme').evaluate((page) => getComputedStyle(page).backgroundColor);
    expect(await background()).toBe('rgb(11, 12, 15)');
    await view.show(pageOf([], { theme: { mode: 'light' } }), { colorScheme: 'dark' });
    expect(await background()).toBe('rgb(255, 255, 255)');
  });

  test("on a phone the navbar's links are behind a menu, which closes on a choice", async () => {
    const { frame } = await served.open(landing, { width: 360 });
    const link = frame.getByRole('link', { name: 'Features' });
    expect(await link.isVisible()).toBe(false);
    await frame.getByRole('button', { name: 'Menu' }).click();
    await link.click();
    expect(await link.isVisible()).toBe(false);
    expect(await frame.evaluate(() => scrollY)).toBeGreaterThan(0);
  });
});
