// One measurement, in a process of its own. It takes a Job as JSON and prints a Measurement.
import type { Contender } from './contenders/contender.ts';
import type { Script } from './endpoint.ts';
import { openTools, type SchemaKind, searchTools } from './tools.ts';

export interface Workload {
  scripts: Script[];
  /** How many times over, one after another. The figure is for one time. */
  times?: number;
  atOnce?: boolean;
  /** Measures from before the import to the first token, in place of a run after a warm-up. */
  cold?: boolean;
  toolCount?: number;
  schemas?: SchemaKind;
  toolNames?: string[];
}

export interface Job extends Workload {
  contender: string;
  baseUrl: string;
}

export interface Measurement {
  cpuMs: number;
  peakMegabytes: number;
  /** What arrived, to show that every contender did the same work. */
  characters: number;
  toolCalls: number;
  /** For each run, the tool calls made while it lasted, or -1 if it failed. */
  outcomes: number[];
}

const job: Job = JSON.parse(process.argv[2] ?? '');
const { baseUrl, scripts, times = 1, toolCount = 0, schemas = 'json', toolNames = [] } = job;
const tally = { characters: 0, toolCalls: 0, outcomes: [] as number[] };

function cpuNow(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function execute(): string {
  tally.toolCalls++;
  return 'Three matches: "Oak" (May), "Ash" (June) and "Elm" (July).';
}

const tools = [...(await searchTools(toolCount, schemas, execute)), ...openTools(toolNames, execute)];
let start = cpuNow();
const contender: Contender = (await import(`./contenders/${job.contender}.js`)).default;
const ask = await contender({ baseUrl, tools });
let firstToken: number | undefined;

function run(script: Script): Promise<unknown> {
  const onText = (text: string): void => {
    firstToken ??= cpuNow();
    tally.characters += text.length;
  };
  const before = tally.toolCalls;
  return ask(JSON.stringify(script), onText).then(
    () => tally.outcomes.push(tally.toolCalls - before),
    () => tally.outcomes.push(-1),
  );
}

if (!job.cold) {
  await run({ calls: Math.min(toolCount, 1), deltas: 20 });
  // Node compiles the HTTP parser of `fetch` in the background, which must not be counted against the run.
  await new Promise((resolve) => setTimeout(resolve, 300));
  Object.assign(tally, { characters: 0, toolCalls: 0, outcomes: [] });
  start = cpuNow();
}
for (let time = 0; time < times; time++) {
  if (job.atOnce) await Promise.all(scripts.map(run));
  else for (const script of scripts) await run(script);
}
const end = (job.cold && firstToken) || cpuNow();
const measurement: Measurement = {
  ...tally,
  cpuMs: (end - start) / times,
  peakMegabytes: process.resourceUsage().maxRSS / 1024,
};
process.stdout.write(JSON.stringify(measurement), () => process.exit());
