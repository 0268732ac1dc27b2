// One engine in a process of its own. Usage: measure.js MODULE URL. Prints its median runs a second for each number of callers.
import { median } from '../median.js';
import type { OpenContender } from './contender.js';

const CALLERS = [50, 1];
/** It takes about this many for the compilers of JavaScript and WebAssembly to finish. */
const WARM_UP_RUNS = 2000;
const ROUNDS = 3;
const ROUND_MS = 3000;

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

while (started < WARM_UP_RUNS) await runsPerSecond(50, ROUND_MS);
const rates: Record<string, number> = {};
for (const callers of CALLERS) {
  const rounds: number[] = [];
  while (rounds.length < ROUNDS) rounds.push(await runsPerSecond(callers, ROUND_MS));
  rates[callers] = median(rounds);
}
await contender.close();
if (sum !== expectedSum) throw new Error(`The effects got ${sum} in all, and not ${expectedSum}.`);
console.log(JSON.stringify(rates));
