import { DBOS } from '@dbos-inc/dbos-sdk';
import type { OpenContender } from './contender.js';

/** Called directly, which is its quickest way: no queue, and no polling for the result. */
export const open: OpenContender = async (url, effect) => {
  const step = <Result>(name: string, work: () => Result | Promise<Result>): Promise<Result> =>
    DBOS.runStep(async () => work(), { name });
  const workflow = DBOS.registerWorkflow(
    async (given: { n: number }) => {
      const input = await step('start', () => given);
      if (!(await step('valid', () => input.n >= 0))) return;
      const a = await step('a', () => effect({ n: input.n }));
      const doubled = await step('doubled', () => ({ n: a.n * 2 }));
      const b = await step('b', () => effect(doubled));
      const picked = await step('picked', () => ({ n: b.n }));
      const c = await step('c', () => effect(picked));
      const shaped = await step('shaped', () => ({ n: c.n }));
      const d = await step('d', () => effect(shaped));
      await step('e', () => effect(d));
    },
    { name: 'ten' },
  );
  // As many connections as Mortise's two pools have together.
  DBOS.setConfig({
    name: 'bench',
    systemDatabaseUrl: url,
    systemDatabasePoolSize: 20,
    enableOTLP: false,
    tracingEnabled: false,
    logLevel: 'error',
  });
  await DBOS.launch();
  return { run: (n) => workflow({ n }), close: () => DBOS.shutdown() };
};
