import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { build, type InlineConfig, preview } from 'vite';
import { startServer } from '../built-server.ts';
import { cpuClock, launchChromium } from '../chromium.ts';
import { median } from '../median.ts';
import { canvasOf, type Editor, openPuck, openStudio } from './editors.ts';
import { servePacedModel } from './paced-model.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
const EDITS = 7;
/** Work is over when two spells of `QUIET_MS` cost the main thread the same, give or take `STEADY_MS`, and little. */
const [QUIET_MS, STEADY_MS, LITTLE_MS] = [250, 3, 30];
const filter = new RegExp(process.argv[3] ?? '');

const config: InlineConfig = {
  root: path.join(import.meta.dirname, '../../src/canvas/page'),
  configFile: false,
  logLevel: 'error',
  resolve: { dedupe: ['react', 'react-dom'] },
  preview: { host: '127.0.0.1', port: 0 },
  build: { outDir: path.join(import.meta.dirname, 'site'), emptyOutDir: true },
};
await build(config);
const puckServer = await preview(config);
const model = await servePacedModel();
const studio = await startServer({ MORTISE_BASE_URL: model.baseUrl, MORTISE_MODEL: 'paced' });
// The sandboxed frame then shares the studio's thread, so that one clock counts the work of both.
const browser = await launchChromium(['--disable-site-isolation-trials']);

async function inNewTab<Result>(use: (page: Page) => Promise<Result>): Promise<Result> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  return use(page).finally(() => page.close());
}

async function untilDrawn(page: Page, text: string): Promise<void> {
  const isDrawn = `document.querySelector('h3')?.closest('div').textContent.includes('${text}')`;
  const ask = (): Promise<unknown> => canvasOf(page).evaluate(isDrawn);
  do await sleep(100);
  while (canvasOf(page) === page.mainFrame() || !(await ask().catch(() => false)));
}

async function measure(page: Page, editor: Editor): Promise<{ mount: number; edit: number }> {
  const cpuMs = await cpuClock(page);
  /** With a node selected, Puck works on every frame. That `rate` is not charged to an edit. */
  async function whenIdle(last = Number.NaN): Promise<{ cpu: number; at: number; rate: number }> {
    const [cpu, at] = [await cpuMs(), performance.now()];
    await sleep(QUIET_MS);
    const spent = (await cpuMs()) - cpu;
    const isSteady = Math.abs(spent - last) < STEADY_MS && spent < LITTLE_MS;
    return isSteady ? { cpu, at, rate: Math.min(spent, last) / (performance.now() - at) } : whenIdle(spent);
  }
  async function time(act: () => Promise<unknown>, text: string): Promise<number> {
    const before = await whenIdle();
    await act();
    await untilDrawn(page, text);
    const after = await whenIdle();
    return after.cpu - before.cpu - Math.min(before.rate, after.rate) * (after.at - before.at);
  }

  const mount = await time(editor.mount, 'Line 8 of card 0');
  const hasOwnThread = await page
    .context()
    .newCDPSession(canvasOf(page))
    .catch(() => false);
  if (hasOwnThread) throw new Error('The frame has a process of its own, so its work would not be counted.');
  await editor.selectLine();
  const edits: number[] = [];
  for (let edit = 0; edit < EDITS; edit++) edits.push(await time(() => editor.type(`#${edit}`), `#${edit}`));
  return { mount, edit: median(edits) };
}

/** From the first token of a tool call to the frame after its first node is drawn. */
async function firstNodeMs(page: Page, tool: string, args: object): Promise<number> {
  await (await openStudio(page, studio, 2000)).mount();
  await untilDrawn(page, 'Line 8 of card 0');
  const drawn = canvasOf(page).evaluate<number>(`new Promise((resolve) => {
    const watch = new MutationObserver(() => {
      if (!document.querySelector('[data-component=Section]')) return;
      watch.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    watch.observe(document.getElementById('frame-page'), { subtree: true, childList: true });
  })`);
  const started = model.call(tool, args);
  await page.locator('textarea[aria-label=Message]').fill('Add a pricing section');
  await page.keyboard.press('Enter');
  const latency = (await drawn) - (await started);
  await page.locator('[role=log] article footer').waitFor({ state: 'attached' });
  return latency;
}

console.log(`Chromium ${browser.version()}, medians of ${ROUNDS}`);
const sides = Object.entries({
  'Mortise, 2,000 nodes': (page: Page) => openStudio(page, studio, 2000),
  'Puck, 2,000 nodes': (page: Page) => openPuck(page, puckServer.resolvedUrls?.local[0] as string, 2000),
  'Mortise, 20,000 nodes': (page: Page) => openStudio(page, studio, 20_000),
}).flatMap(([name, open]) => (filter.test(name) ? { name, open, runs: [] as { mount: number; edit: number }[] } : []));
// The sides take turns, so that a busy spell falls on all of them.
for (let round = 0; round < ROUNDS; round++) {
  for (const { open, runs } of sides) runs.push(await inNewTab(async (page) => measure(page, await open(page))));
}
for (const { name, runs } of sides) {
  const [mount, edit] = [median(runs.map((run) => run.mount)), median(runs.map((run) => run.edit))];
  console.log(`${name}: main-thread CPU ms to mount ${mount.toFixed(0)}, to edit a prop ${edit.toFixed(1)}`);
}

const markup =
  '<Section title="Simple pricing for every team"><Grid><Card title="Starter"/><Card title="Team"/></Grid></Section>';
const edit = { ops: [{ op: 'insert', before: 'c0', markup }] };
const step = { step_id: 'step_1', type: 'tool', name: 'Add the pricing section', tool: 'diff_update_page_dsl' };
const plan = { type: 'plan', plan_id: 'pricing', steps: [{ ...step, args: edit, depends_on: [] }] };
for (const [tool, args] of Object.entries({ diff_update_page_dsl: edit, submit_plan: plan })) {
  const name = `First node of ${tool}`;
  if (!filter.test(name)) continue;
  const runs: number[] = [];
  for (let round = 0; round < ROUNDS; round++) runs.push(await inNewTab((page) => firstNodeMs(page, tool, args)));
  console.log(`${name}, at 60 tokens a second on 2,000 nodes: ${median(runs)} ms`);
}

await browser.close();
await Promise.all([studio.close(), puckServer.close()]);
model.close();
