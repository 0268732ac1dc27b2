import { GAVE_UP, waitFor } from '@mortise/agent';
import type { NodeContext } from '../definition/node-type.ts';
import { INPUT } from '../expressions/code.ts';
import { childJobs } from './child-jobs.ts';
import { compute } from './evaluate.ts';
import { type Try, timedOut } from './try.ts';

const EFFECT_MS = 30_000;
const WAIT_MS = 7 * 86_400_000;

export function contextFor(attempt: Try): NodeContext {
  const { frame, planned } = attempt;
  const { journal, runtime } = frame;
  let effects = 0;

  const effect: NodeContext['effect'] = async (work) => {
    if (runtime.dry && !planned.type.readOnly) throw new Error('It acts outside, and has no sample. Mock its output.');
    const key = ++effects === 1 ? attempt.key : `${attempt.key}#${effects}`;
    const ms = attempt.timeLeft(EFFECT_MS);
    return journal.record(attempt.nextStep(), async () => {
      const controller = new AbortController();
      const result = await waitFor(work(runtime.effects, { key, signal: controller.signal }), runtime.signal, ms);
      if (result !== GAVE_UP) return result;
      controller.abort();
      throw timedOut(ms);
    });
  };

  return {
    ...childJobs(attempt),
    input: frame.values.get(INPUT),
    now: () => journal.now,
    effect,
    async sleep(ms) {
      const left = attempt.timeLeft();
      await journal.sleep(attempt.nextStep(), Math.min(ms, left));
      if (ms > left) throw timedOut(left);
    },
    async wait() {
      const ms = attempt.timeLeft(WAIT_MS);
      const answer = await journal.wait(attempt.nextStep(), attempt.key, ms);
      if (answer === undefined) throw new Error('Nobody answered before its timeout.');
      return JSON.parse(answer);
    },
    async execute(source) {
      const code = planned.programs.get(source);
      if (!code) throw new Error('Only a setting of type code can be executed.');
      return (await compute(attempt, [code], () => ''))[0];
    },
    async respond(response) {
      if (frame.response) return;
      const hasListener = !runtime.dry && !frame.job.called;
      if (hasListener) await effect(async ({ respond }, call) => respond?.(response, call));
      frame.response = response;
    },
  };
}
