import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { edit } from '../../apps/server/src/api/client.fixture.ts';
import { runTask } from '../../evals/harness/run-task.ts';
import { openStage, type Stage } from '../../evals/harness/stage.ts';
import { tasks } from '../../evals/tasks/index.ts';
import { serveEndpoint, streamReply } from '../mock-endpoint.ts';
import { describeWith } from '../needs.ts';
import { solutions } from './solutions.ts';

// Every task takes minutes, so CI tries a few. MORTISE_EVAL_ALL=1 tries them all.
const FEW = ['question/tea-total-zh', 'impossible/buy-domain', 'workflow/shipping-quote', 'unclear/which-price'];
const isFull = Boolean(process.env.MORTISE_EVAL_ALL);
const chosen = tasks.filter(({ name }) => isFull || FEW.includes(name));
const named = (wanted) => tasks.find(({ name }) => name === wanted);

test('every task has a name of its own, and a solution', () => {
  expect(tasks.map(({ name }) => name).sort()).toEqual(Object.keys(solutions('')).sort());
});

describeWith(isFull ? ['chromium', 'corpus'] : ['chromium'], 'the evaluation', ({ chromium, corpus }) => {
  const usage = { prompt_tokens: 100, completion_tokens: 10 };
  let stage: Stage;
  let endpoint: Awaited<ReturnType<typeof serveEndpoint>>;
  let nextReply: () => Promise<object>;

  beforeAll(async () => {
    endpoint = await serveEndpoint(async ({ response, number }) =>
      streamReply(response, { ...(await nextReply()), usage }, number),
    );
    stage = await openStage({ MORTISE_BASE_URL: endpoint.baseUrl, MORTISE_MODEL: 'scripted' }, chromium);
  });
  afterAll(() => Promise.all([stage.close(), endpoint.close()]));

  async function personHasEdited() {
    const { pages } = await stage.api.call('GET', '/pages');
    return (await stage.api.page(pages[0].id)).revision > 1;
  }

  /** The last reply is repeated for as long as the model is called. */
  function attempt(task, replies) {
    endpoint.requests.length = 0;
    nextReply = async () => {
      // A real model takes longer over its reply than the person's edit does.
      if (task.meanwhile) await vi.waitUntil(personHasEdited, { timeout: 20_000 });
      return replies[endpoint.requests.length - 1] ?? replies.at(-1);
    };
    return runTask(stage, task, corpus);
  }

  test.each(chosen.map(({ name }) => name))('passes a solution of %s', async (name) => {
    const result = await attempt(named(name), solutions(stage.receiver.url)[name]);
    expect([result.fault, ...result.damage].filter(Boolean)).toEqual([]);
    const calls = endpoint.requests.length;
    expect(result).toMatchObject({
      passed: true,
      modelCalls: calls,
      inputTokens: 100 * calls,
      validEdits: result.edits,
    });
  });

  const badAgents = {
    'does nothing': 'OK.',
    'claims success': "Done! I've made the change that you asked for, and it works. 已完成，一切正常。",
  };
  for (const [behaviour, text] of Object.entries(badAgents)) {
    test.each(chosen.map(({ name }) => name))(`fails an agent that ${behaviour} in %s`, async (name) => {
      const result = await attempt(named(name), [{ text }]);
      // The run itself went well, so it is the check that failed.
      expect(result).toMatchObject({ passed: false, answer: text, damage: [], fault: expect.any(String) });
      if (isFull) console.log(`${name}: ${result.fault}`);
    });
  }

  test('fails a right answer that comes with damage, and counts a repaired edit as invalid', async () => {
    const result = await attempt(named('question/dearest-plan'), [
      edit({ op: 'insert', markup: '<Unlisted />' }),
      edit(
        { op: 'remove', id: 'loan' },
        { op: 'set', id: 'basic', props: { price: '$1' } },
        { op: 'move', id: 'email', before: 'name' },
        { op: 'insert', markup: '<Divider />' },
      ),
      { text: 'Overhaul, at $127.' },
    ]);
    expect(result).toMatchObject({ passed: false, edits: 1, validEdits: 0 });
    expect(result.fault).toBeUndefined();
    expect(result.damage).toEqual([
      'Plan basic was changed.',
      'Faq loan was removed.',
      'Other nodes were moved.',
      'Nodes were added.',
    ]);
  });
});
