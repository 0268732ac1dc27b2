import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { median } from '../median.ts';
import { type Script, serveScripts } from './endpoint.ts';
import type { Job, Measurement, Workload } from './measure.ts';
import { readRecordings, toolNamesIn } from './recordings.ts';

const CONTENDERS = process.env.BENCH_CONTENDERS?.split(',') ?? ['mortise', 'xsai', 'pi', 'ai-sdk'];
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const filter = new RegExp(process.argv[3] ?? '');

const recordings = readRecordings();
const { baseUrl, close } = await serveScripts(recordings);

async function measure(contender: string, workload: Workload): Promise<Measurement> {
  const job: Job = { ...workload, contender, baseUrl };
  const program = path.join(import.meta.dirname, 'measure.js');
  return JSON.parse((await promisify(execFile)(process.execPath, [program, JSON.stringify(job)])).stdout);
}

async function medianCpu(contender: string, workload: Workload): Promise<number> {
  const times: number[] = [];
  while (times.length < ROUNDS) times.push((await measure(contender, workload)).cpuMs);
  return median(times);
}

/** The recorded streams that every contender gets through, with the same number of tool calls. */
async function recordedWorkload(): Promise<Workload> {
  const toolNames = toolNamesIn(recordings);
  const all = [...recordings.keys()].map((recording) => ({ recording }));
  const outcomes: number[][] = [];
  for (const contender of CONTENDERS) outcomes.push((await measure(contender, { scripts: all, toolNames })).outcomes);
  const scripts = all.filter((_, at) => outcomes.every((own) => own[at] !== -1 && own[at] === outcomes[0]?.[at]));
  return { scripts, toolNames, times: 5 };
}

async function compare(workload: Workload): Promise<Record<string, string>> {
  const results = CONTENDERS.map((): Measurement[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, contender] of CONTENDERS.entries()) results[index]?.push(await measure(contender, workload));
  }
  if (results.flat().some(({ outcomes }) => outcomes.includes(-1))) throw new Error('A run failed.');
  // The text of a recording may differ: some contenders take <think> for text.
  const work = new Set(
    results.flat().map((one) => `${one.toolCalls} calls, ${workload.toolNames ? '' : one.characters}`),
  );
  if (work.size > 1) throw new Error(`The contenders did different work: ${[...work].join('; ')}`);

  const cpu = results.map((all) => median(all.map(({ cpuMs }) => cpuMs)));
  const memory = results.map((all) => median(all.map(({ peakMegabytes }) => peakMegabytes)));
  const floor = workload.scripts[0]?.interleaved && (await medianCpu('floor', workload));
  const cells = CONTENDERS.map((name, at) => [name, `${cpu[at]?.toFixed(1)} / ${memory[at]?.toFixed(0)}`]);
  return {
    ...Object.fromEntries(cells),
    ...(floor && { 'node:http alone': floor.toFixed(1) }),
    'share of the best peer': ((cpu[0] ?? 0) / Math.min(...cpu.slice(1))).toFixed(2),
  };
}

const withBothSchemas = (name: string, workload: Workload): Record<string, Workload> => ({
  [`${name}, JSON Schema`]: workload,
  [`${name}, zod`]: { ...workload, schemas: 'zod' },
});

const crowd = (script: Script): Workload => ({ scripts: Array(200).fill(script), toolCount: 5, atOnce: true });

const workloads: Record<string, Workload> = {
  '50,000 deltas': { scripts: [{ deltas: 50_000 }] },
  ...withBothSchemas('15 steps, 30 tools', { scripts: [{ calls: 14, deltas: 20 }], toolCount: 30, times: 20 }),
  ...withBothSchemas('200 KB of arguments', { scripts: [{ calls: 1, argumentBytes: 200_000 }], toolCount: 1 }),
  '200 runs at once': crowd({ calls: 1, deltas: 200 }),
  '200 runs at once, an event a packet': crowd({ calls: 1, deltas: 200, interleaved: true }),
  'import to first token': { scripts: [{ deltas: 1 }], toolCount: 5, cold: true },
};
if (recordings.size === 0) console.log('Set MORTISE_CORPUS to time recorded streams too.');
else if (filter.test('recorded streams')) {
  const workload = await recordedWorkload();
  workloads[`${workload.scripts.length} recorded streams`] = workload;
}

const table: Record<string, object> = {};
for (const [name, workload] of Object.entries(workloads)) if (filter.test(name)) table[name] = await compare(workload);
console.log(`CPU ms / peak MB, medians of ${ROUNDS}`);
console.table(table);

if (filter.test('partial arguments')) {
  console.log('Mortise, reading the parsed arguments at every fragment');
  for (const argumentBytes of [200_000, 2_000_000]) {
    const workload = { scripts: [{ calls: 1, argumentBytes }], toolCount: 1, times: 3 };
    console.log(`${argumentBytes / 1000} KB: ${(await medianCpu('mortise-partial', workload)).toFixed(0)} CPU ms`);
  }
}
close();
