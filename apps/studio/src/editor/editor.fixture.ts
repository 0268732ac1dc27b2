import { printMarkup } from '@mortise/pages';
import { expect } from 'vitest';

/** Opens a new page of some markup in Edit mode, and adds what a person does there to `studio`. */
export async function startEditing(studio, markup) {
  const { page, canvas } = studio;
  await studio.button('New page').click();
  await page.waitForURL(/page=/);
  await studio.editAsPerson({ op: 'insert', markup });
  await page.getByRole('radio', { name: 'Edit', exact: true }).check();
  const node = (id) => canvas.locator(`[data-node-id="${id}"]`);

  /** A point of the window, given as fractions of an element's box. The frame is covered, and may be scaled. */
  async function pointIn(locator, x = 0.5, y = 0.5) {
    const { box, width } = await locator.evaluate((element) => ({
      box: element.getBoundingClientRect().toJSON(),
      width: parent === window ? undefined : innerWidth,
    }));
    const frame = width ? await page.getByTitle('Page preview').boundingBox() : { x: 0, y: 0 };
    const zoom = width ? frame.width / width : 1;
    return [frame.x + (box.x + box.width * x) * zoom, frame.y + (box.y + box.height * y) * zoom];
  }

  async function hold(from, to) {
    await page.mouse.move(...(await from));
    await page.mouse.down();
    await page.mouse.move(...(await to), { steps: 3 });
    await page.locator('.drag-target').waitFor({ state: 'attached' });
  }

  const layer = (name) => page.getByRole('treeitem', { name, exact: true });
  /** The stored page as markup, on one line and without ids. */
  const saved = async () =>
    (await studio.stored()).page.children
      .map((child) => printMarkup(child))
      .join('')
      .replace(/ id="[^"]*"|\n */g, '');
  return {
    ...studio,
    node,
    layer,
    pointIn,
    hold,
    saved,
    expectSaved: (markup) => expect.poll(saved, { timeout: 15_000 }).toBe(markup),
    property: (name) => page.getByRole('region', { name: 'Properties' }).getByLabel(name, { exact: true }),
    drag: (from, to) => hold(from, to).then(() => page.mouse.up()),
    async select(id, name) {
      await page.mouse.click(...(await pointIn(node(id))));
      await page.getByRole('group', { name: 'Selected' }).getByText(name).waitFor();
    },
  };
}
