// A workflow of 500 nodes in the built studio: what each gesture costs the browser, frame by frame.
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer, TOKEN } from '../built-server.ts';
import { cpuClock, launchChromium } from '../chromium.ts';
import { median } from '../median.ts';

const NODES = Number(process.argv[3] ?? 500);
const STEPS = 90;
const EDITS = 9;

/** A switch with ten cases, each a chain of conditions whose two branches meet again. */
function graph(): object[] {
  const cases = Array.from({ length: 10 }, (_, index) => `c${index}`);
  const last = NODES - 3;
  const to = (index: number): string[] => (index <= last ? [`n${index}`] : []);
  const steps = Array.from({ length: last + 1 }, (_, index) => {
    const place = Math.floor(index / 10) % 3;
    return place === 0
      ? {
          id: `n${index}`,
          type: 'condition',
          settings: { if: `{{input.n > ${index}}}` },
          next: { true: to(index + 10), false: to(index + 20) },
        }
      : { id: `n${index}`, type: 'set', settings: { values: { n: index } }, next: to(index + 30 - 10 * place) };
  });
  const next = { ...Object.fromEntries(cases.map((name, index) => [name, to(index)])), default: [] };
  const head = [
    { id: 'start', type: 'manual', next: 'route' },
    { id: 'route', type: 'switch', settings: { value: '{{input.kind}}', cases }, next },
  ];
  return [...head, ...steps].map((node) => ({ op: 'add', ...node }));
}

const studio = await startServer({ MORTISE_BASE_URL: 'http://127.0.0.1/unused', MORTISE_MODEL: 'unused' });
const browser = await launchChromium();
try {
  const { id } = JSON.parse(await studio.call('/workflows', { name: 'Large' }));
  await studio.call(`/workflows/${id}/edits`, { ops: graph() });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(`localStorage.setItem('mortise.token', '${TOKEN}')`);
  await page.goto(studio.origin);
  const cpuMs = await cpuClock(page);
  const node = (name: string) => page.locator(`.react-flow__node[data-id="${name}"]`);

  async function cost(act: () => Promise<unknown>): Promise<number> {
    const before = await cpuMs();
    await act();
    await sleep(300);
    return (await cpuMs()) - before;
  }

  /** Each step waits until the browser has taken it, which may be several frames. */
  async function gesture(name: string, step: (index: number) => Promise<unknown>): Promise<void> {
    await page.evaluate(
      'window.times = []; (function tick(at) { if (at) times.push(at); window.ticking = requestAnimationFrame(tick); })()',
    );
    const before = await cpuMs();
    for (let index = 0; index < STEPS; index++) await step(index);
    const cpu = ((await cpuMs()) - before) / STEPS;
    const times = await page.evaluate<number[]>('cancelAnimationFrame(ticking), times');
    const gaps = times
      .slice(1)
      .map((at, index) => at - (times[index] as number))
      .sort((a, b) => a - b);
    const drawn = await page.locator('.react-flow__node').count();
    const figures = [cpu, median(gaps), gaps[Math.floor(gaps.length * 0.95)] as number].map((ms) => ms.toFixed(1));
    console.log(`| ${name} | ${drawn} | ${figures.join(' | ')} |`);
  }

  async function panAndDrag(view: string, reach: number): Promise<void> {
    const swing = (index: number): number => (index < STEPS / 2 ? 1 : -1);
    await page.mouse.move(900, 500);
    await gesture(`pan, ${view}`, (index) => page.mouse.wheel(0, reach * swing(index)));
    await sleep(500);
    await node('route').hover();
    const { x = 0, y = 0 } = (await node('route').boundingBox()) ?? {};
    await page.mouse.down();
    await gesture(`drag a node, ${view}`, (index) => page.mouse.move(x + 100 + index, y + 20 + index));
    await page.mouse.up();
    await page.getByRole('button', { name: 'Tidy up' }).click();
    await sleep(500);
  }

  const opening = await cost(async () => {
    await page.getByRole('button', { name: 'Large' }).click();
    await node('route').waitFor();
  });
  const edits: number[] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    const ops = [{ op: 'add', id: `added${edit}`, type: 'set', after: 'start', settings: { values: { edit } } }];
    edits.push(
      await cost(() => studio.call(`/workflows/${id}/edits`, { ops }).then(() => node(`added${edit}`).waitFor())),
    );
    await studio.call(`/workflows/${id}/edits`, {
      ops: [
        { op: 'set', id: 'start', next: 'route' },
        { op: 'remove', id: `added${edit}` },
      ],
    });
    await sleep(400);
  }
  console.log(
    `${NODES} nodes. CPU to open: ${opening.toFixed(0)} ms. To insert a node above all others: ${median(edits).toFixed(0)} ms.\n`,
  );
  console.log('| gesture | nodes drawn | CPU ms a step | frame ms, median | 95th percentile |\n|---|---|---|---|---|');
  await panAndDrag('close up', 40);
  await page.getByRole('button', { name: 'Show everything' }).click();
  await sleep(1500);
  await panAndDrag('whole graph', 1);
} finally {
  await browser.close();
  await studio.close();
}
