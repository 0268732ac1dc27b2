import { parseArgs } from 'node:util';
import { messageOf } from '@mortise/agent';
import { describeResult, describeTotals, total, totalsByKind } from './harness/report.ts';
import { runTask, type TaskResult } from './harness/run-task.ts';
import { openStage } from './harness/stage.ts';
import { tasks } from './tasks/index.ts';

async function evaluate(): Promise<void> {
  const options = { json: { type: 'boolean' }, list: { type: 'boolean' } } as const;
  const { values, positionals: filters } = parseArgs({ options, allowPositionals: true });
  const unknown = filters.find((filter) => !tasks.some(({ name }) => name.includes(filter)));
  if (unknown) throw new Error(`No task has "${unknown}" in its name. See them with: npm run eval -- --list`);
  const chosen = tasks.filter(({ name }) => filters.length === 0 || filters.some((filter) => name.includes(filter)));
  if (values.list) return console.log(chosen.map(({ name, request }) => `${name}\t${request}`).join('\n'));

  const { MORTISE_BASE_URL, MORTISE_API_KEY, MORTISE_MODEL, MORTISE_CORPUS } = process.env;
  if (!MORTISE_MODEL) throw new Error('Set MORTISE_BASE_URL, MORTISE_MODEL and, if one is needed, MORTISE_API_KEY.');
  const runnable = chosen.filter(({ page }) => MORTISE_CORPUS || typeof page !== 'object');
  const skipped = chosen.filter((task) => !runnable.includes(task)).map(({ name }) => name);
  if (skipped.length > 0)
    console.log(`Skipping ${skipped.length} tasks on real pages: set MORTISE_CORPUS to run them.`);

  // Only these are passed on. With the caller's DATABASE_URL, the tasks would clear a real database.
  const stage = await openStage({ MORTISE_BASE_URL, MORTISE_API_KEY, MORTISE_MODEL });
  const results: TaskResult[] = [];
  try {
    for (const task of runnable) {
      const result = await runTask(stage, task, MORTISE_CORPUS);
      results.push(result);
      console.log(describeResult(result));
    }
  } finally {
    await stage.close();
  }

  const [totals, kinds] = [total(results), totalsByKind(results)];
  if (values.json) return console.log(JSON.stringify({ model: MORTISE_MODEL, ...totals, skipped, kinds, results }));
  console.table({ ...kinds, all: totals });
  console.log(describeTotals(totals));
}

await evaluate().catch((error) => {
  console.error(messageOf(error));
  process.exit(1);
});
