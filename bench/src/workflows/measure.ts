// One engine in a process of its own. Usage: measure.js MODULE URL. Prints its runs a second for each number of callers.
import type { OpenContender } from './contender.js';

const CALLERS = [50, 1];
const WARM_UP_MS = 4000;
const MEASURE_MS = 4000;

const [module = '', url = ''] = process.argv.slice(2);
const { open }: { open: OpenContender } = await import(module);
let [started, sum, expectedSum] = [0, 0, 0];
const contender = await open(url, async ({ n }) => {
  sum += n;
  return { n: n + 1 };
});

/** Each caller starts its next run when its last has ended. */
async function runsPerSecond(callers: number, ms: number): Promise<number> {
  const [before, start] = [started, performance.now()];
  const caller = async (): Promise<void> => {
    while (performance.now() - start < ms) {
      const n = started++;
      expectedSum += 9 * n + 14;
      await contender.run(n);
    }
  };
  await Promise.all(Array.from({ length: callers }, caller));
  return ((started - before) * 1000) / (performance.now() - start);
}

await runsPerSecond(50, WARM_UP_MS);
const rates: Record<string, number> = {};
for (const callers of CALLERS) rates[callers] = await runsPerSecond(callers, MEASURE_MS);
await contender.close();
if (sum !== expectedSum) throw new Error(`The effects got ${sum} in all, and not ${expectedSum}.`);
console.log(JSON.stringify(rates));
