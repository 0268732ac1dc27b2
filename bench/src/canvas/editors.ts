import type { Frame, Page } from 'playwright-core';
import { type BuiltServer, TOKEN } from '../built-server.ts';
import { asMarkup, asPuckData } from './cards.ts';

/** An editor whose own code has loaded, and that has yet to be given the page. */
export interface Editor {
  mount(): Promise<unknown>;
  /** Selects a line of text, and leaves the focus in its field of the property panel. */
  selectLine(): Promise<void>;
  type(text: string): Promise<void>;
}

let pageCount = 0;

export function canvasOf(page: Page): Frame {
  return page.frames().at(-1) as Frame;
}

/** The whole studio in Edit mode. Mounting also fetches the page from the server and loads a new frame for it. */
export async function openStudio(page: Page, server: BuiltServer, nodes: number): Promise<Editor> {
  const name = `Page ${++pageCount}.`;
  await server.addPage(name, asMarkup(nodes));
  await page.addInitScript(`if (parent === window) {
    localStorage.setItem('mortise.token', '${TOKEN}');
    sessionStorage.setItem('mortise.mode', 'edit');
  }`);
  await page.goto(`${server.origin}/?page=${await server.addPage('Empty')}`);
  const link = await page.locator('nav').getByText(name).elementHandle();
  return {
    mount: () => link?.dispatchEvent('click') as Promise<void>,
    async selectLine(): Promise<void> {
      await page.getByRole('radio', { name: 'Layers' }).check();
      await page.locator('[role=treeitem]').first().click();
      for (const key of ['ArrowRight', 'ArrowDown']) await page.keyboard.press(key, { delay: 200 });
      await page.locator('textarea[aria-label=Text]').click();
    },
    async type(text: string): Promise<void> {
      await page.keyboard.insertText(text);
      await page.keyboard.press('Enter');
    },
  };
}

/** Puck with its default interface. Its data is already in the browser, and its edits are stored nowhere. */
export async function openPuck(page: Page, url: string, nodes: number): Promise<Editor> {
  await page.goto(url);
  await page.evaluate(`void (window.data = ${JSON.stringify(asPuckData(nodes))})`);
  return {
    mount: () => page.evaluate('mount(data)'),
    async selectLine(): Promise<void> {
      await canvasOf(page).locator('[data-puck-component="t0-0"]').dispatchEvent('click');
      await page.locator('input[name=text]:visible').click();
    },
    type: (text) => page.keyboard.insertText(text),
  };
}
