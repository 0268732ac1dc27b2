import path from 'node:path';
import tailwind from '@tailwindcss/vite';
import type { Page } from 'playwright-core';
import { build, type InlineConfig, preview } from 'vite';
import { cpuClock, launchChromium } from '../chromium.ts';
import { median } from '../median.ts';
import { ANSWERS } from './answers.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
const filter = new RegExp(process.argv[3] ?? '');

const root = path.join(import.meta.dirname, '../../src/chat/page');
const config: InlineConfig = {
  root,
  configFile: false,
  logLevel: 'error',
  plugins: [tailwind()],
  resolve: { dedupe: ['react', 'react-dom'] },
  preview: { host: '127.0.0.1', port: 0 },
  build: {
    outDir: path.join(import.meta.dirname, 'site'),
    emptyOutDir: true,
    cssTarget: 'chrome123',
    rolldownOptions: { input: ['mortise', 'streamdown', 'history'].map((name) => path.join(root, `${name}.html`)) },
  },
};
await build(config);
const server = await preview(config);
const browser = await launchChromium();

/** Opens a page in a new process. */
async function withPage<Result>(
  name: string,
  use: (page: Page, cpuMs: () => Promise<number>) => Promise<Result>,
): Promise<Result> {
  const page = await browser.newPage();
  await page.goto(`${server.resolvedUrls?.local[0]}${name}.html`);
  const cpuMs = await cpuClock(page);
  return use(page, cpuMs).finally(() => page.close());
}

/** The median for each side, which take turns so that a busy spell falls on both. */
async function compare<Side>(sides: [Side, Side], measure: (side: Side) => Promise<number>): Promise<[number, number]> {
  const [first, second]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    first.push(await measure(sides[0]));
    second.push(await measure(sides[1]));
  }
  return [median(first), median(second)];
}

console.log(`Chromium ${browser.version()}, main-thread CPU ms, medians of ${ROUNDS}`);
const cases = ['laid out', 'painted'].flatMap((pace) =>
  Object.entries(ANSWERS).map(([answer, text]) => ({ name: `${answer}, ${pace}`, text, pace })),
);
for (const { name, text, pace } of cases) {
  if (!filter.test(name)) continue;
  const drawn = new Set<string>();
  const [ours, theirs] = await compare(['mortise', 'streamdown'], (side) =>
    withPage(side, async (page, cpuMs) => {
      const before = await cpuMs();
      await page.evaluate(`streamAnswer(${JSON.stringify(text)}, '${pace}')`);
      const spent = (await cpuMs()) - before;
      drawn.add(String(await Promise.all(['h2', 'li', 'tr', 'pre'].map((tag) => page.locator(tag).count()))));
      return spent;
    }),
  );
  if (drawn.size > 1) throw new Error(`The two sides drew different things: ${[...drawn].join(' and ')}`);
  console.log(
    `${name}: Mortise ${ours.toFixed(0)}, Streamdown ${theirs.toFixed(0)}, share ${(ours / theirs).toFixed(2)}`,
  );
}

for (const [name, action] of Object.entries({
  'history, a delta': 'takeDeltas()',
  'history, a scroll': 'scrollUp()',
})) {
  if (!filter.test(name)) continue;
  const [long, short] = await compare([10_000, 100], (messages) =>
    withPage('history', async (page, cpuMs) => {
      await page.evaluate(`openHistory(${messages})`);
      const before = await cpuMs();
      const frames = await page.evaluate<number>(action);
      return ((await cpuMs()) - before) / frames;
    }),
  );
  console.log(
    `${name}: 10,000 messages ${long.toFixed(2)}, 100 ${short.toFixed(2)}, ratio ${(long / short).toFixed(2)}`,
  );
}

await browser.close();
await server.close();
