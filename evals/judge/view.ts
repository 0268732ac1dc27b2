import assert from 'node:assert/strict';
import type { FrameLocator, Locator } from 'playwright-core';
import type { PublicationStatus } from '../../apps/server/src/api/schemas.ts';
import type { Stage } from '../harness/stage.ts';
import { PATIENCE_MS } from './eventually.ts';

/** Publishes a page, and opens it in a new tab. */
export async function visit({ api, browser }: Stage, pageId: string): Promise<View> {
  const route = `/pages/${pageId}/publication`;
  const { offer } = await api.call<PublicationStatus>('GET', route);
  const { published } = await api.call<PublicationStatus>('PUT', route, { digest: offer.digest });
  const tab = await browser.newPage();
  await tab.goto(`${api.origin}${published?.path}`);
  const frame = tab.locator('iframe').contentFrame();
  await frame.locator('.m-theme').waitFor({ state: 'attached' });
  tab.setDefaultTimeout(PATIENCE_MS);
  return new View(frame);
}

/** A rendered page. Things are found by what a visitor reads, never by the components that they are made of. */
export class View {
  readonly frame: FrameLocator;

  constructor(frame: FrameLocator) {
    this.frame = frame;
  }

  text(): Promise<string> {
    return this.frame.locator('.m-theme').innerText();
  }

  /** Each text is on show, in this order. */
  async shows(...texts: string[]): Promise<void> {
    // Capitals may be a matter of style.
    let rest = (await this.text()).toLowerCase();
    for (const text of texts) {
      const at = rest.indexOf(text.toLowerCase());
      assert(at >= 0, `The page does not show "${text}" where it should.`);
      rest = rest.slice(at + text.length);
    }
  }

  async lacks(...texts: string[]): Promise<void> {
    const shown = await this.text();
    for (const text of texts) assert(!shown.includes(text), `The page still shows "${text}".`);
  }

  async hasNoFaults(): Promise<void> {
    const faults = await this.frame.locator('.m-stand-in [role=alert], [data-error]').count();
    assert(faults === 0, "The page's code fails.");
  }

  /** A button or a link. */
  async control(name: string): Promise<Locator> {
    const found = this.frame.getByRole('button', { name }).or(this.frame.getByRole('link', { name }));
    assert(await found.count(), `The page has no button or link "${name}".`);
    return found.first();
  }

  async click(name: string): Promise<void> {
    await (await this.control(name)).click();
  }

  /** A computed style of the element that holds this text. */
  style(text: string, property: string): Promise<string> {
    const element = this.frame.getByText(text, { exact: true }).first();
    return element.evaluate((found, name) => getComputedStyle(found).getPropertyValue(name), property);
  }

  /** The red, green and blue, to 255, of the nearest background behind this text. */
  background(text: string): Promise<number[]> {
    const element = this.frame.getByText(text, { exact: true }).first();
    return element.evaluate((found) => {
      // Painting reads any notation of a colour, and blends those that are translucent.
      const pixel = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
      pixel.globalCompositeOperation = 'destination-over';
      for (let layer: Element | null = found; layer; layer = layer.parentElement) {
        pixel.fillStyle = getComputedStyle(layer).backgroundColor;
        pixel.fillRect(0, 0, 1, 1);
      }
      pixel.fillStyle = 'white';
      pixel.fillRect(0, 0, 1, 1);
      return Array.from(pixel.getImageData(0, 0, 1, 1).data).slice(0, 3);
    });
  }

  field(label: string): Locator {
    return this.frame
      .getByLabel(new RegExp(`^\\s*${label}\\s*([(（].*)?[\\s*]*$`, 'i'))
      .filter({ visible: true })
      .first();
  }

  /** Fills in the fields with these labels and submits them. The form may be behind a button or a tab. */
  async submit(values: Record<string, string>): Promise<void> {
    const first = this.field(Object.keys(values)[0] ?? '');
    await this.reveal(first);
    for (const [label, value] of Object.entries(values)) {
      const field = this.field(label);
      const tag = await field.evaluate((element) => element.localName);
      if (tag === 'select') await field.selectOption(value);
      else if (tag === 'input' || tag === 'textarea') await field.fill(value);
      else await field.getByLabel(value).check();
    }
    const ofForm = first.locator('xpath=ancestor::form').locator('button[type=submit]');
    await ((await ofForm.count()) ? ofForm : first.locator('xpath=following::button')).first().click();
  }

  private async reveal(field: Locator): Promise<void> {
    // A form that is made from a table's fields, and a table's own button, come after the page does.
    await field.waitFor({ timeout: 1500 }).catch(() => {});
    const openers = this.frame.locator('button:not(table *), [role=tab]').filter({ visible: true });
    for (let index = 0; !(await field.count()); index++) {
      assert(index < (await openers.count()), 'The page has no form with the fields that were asked for.');
      await openers.nth(index).click();
      await field.waitFor({ timeout: 3000 }).catch(() => this.frame.locator('body').press('Escape'));
    }
  }
}
