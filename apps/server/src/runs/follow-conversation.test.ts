import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { bareEnd } from '../agent/run-turn.ts';
import { inProcessNotifier } from '../store/notifier.ts';
import { commitAt, openStore } from '../store/store.fixture.ts';
import { followConversation } from './follow-conversation.ts';

/** Reads in the background, as a client that remembers its position would. */
function reader({ workspace, conversation }) {
  const received = [];
  const position = { after: 0, revision: 0 };
  return {
    received,
    connect() {
      const stop = new AbortController();
      const done = (async () => {
        for await (const batch of followConversation(workspace, conversation, position, stop.signal)) {
          for (const item of batch) {
            received.push(item);
            if (item.event === 'agent') position.after = item.id;
            if (item.event === 'commit') position.revision = item.data.revision;
          }
        }
      })();
      return () => {
        stop.abort();
        return done;
      };
    },
  };
}

/** The same string for the same events, however their deltas are cut up. */
const transcript = (events) =>
  events
    .map(({ type, text }) => (text === undefined ? `<${type}>` : type === 'text' ? text : text.toUpperCase()))
    .join('');
const dataOf = (items, kind) => items.filter(({ event }) => event === kind).map(({ data }) => data);

test('a reader gets everything exactly once, wherever it breaks off and whichever notices are lost', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '😀'), maxLength: 4 });
  const step = fc.oneof(
    { weight: 4, arbitrary: fc.record({ type: fc.constantFrom('text', 'text', 'reasoning'), text }) },
    { weight: 5, arbitrary: fc.constantFrom('flush', 'flush', 'commit', 'toggle', 'lose', { type: 'reply_start' }) },
  );
  const property = fc.asyncProperty(fc.array(step, { maxLength: 40, size: 'max' }), async (steps) => {
    const notifier = inProcessNotifier();
    let lose = false;
    const publish = (topic, notice) => {
      if (!lose) notifier.publish(topic, notice);
      lose = false;
    };
    const opened = await openStore({ ...notifier, publish });
    const { store, workspace, page } = opened;
    const { log } = await opened.begin();
    const { received, connect } = reader(opened);
    const sent = [{ type: 'run_start' }, { type: 'message' }];
    const commits = [];
    let disconnect = connect();
    for (const next of [...steps, bareEnd('completed'), 'flush']) {
      if (next === 'flush') await store.flush();
      else if (next === 'lose') lose = true;
      else if (next === 'toggle') disconnect = disconnect ? await disconnect() : connect();
      else if (next === 'commit') {
        commits.push(commitAt(commits.length + 1));
        await workspace.pages.append(page.id, commits.at(-1), page.page);
      } else {
        sent.push(next);
        log(next);
      }
    }
    await disconnect?.();
    await connect()();
    expect(transcript(dataOf(received, 'agent'))).toBe(transcript(sent));
    expect(dataOf(received, 'commit')).toEqual(commits);
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test('a stalled reader is queued nothing, and catches up from the store with each commit before its result', async () => {
  const { store, workspace, conversation, page, begin } = await openStore();
  const stop = new AbortController();
  const batches = followConversation(workspace, conversation, { after: 0, revision: 0 }, stop.signal);
  expect((await batches.next()).value).toEqual([{ event: 'synced', data: { undone: [] } }]);

  const { run, log } = await begin();
  for (let revision = 1; revision <= 250; revision++) {
    await workspace.pages.append(page.id, commitAt(revision, { turn: run.id }), page.page);
    log({ type: 'tool_call_end', result: { callId: String(revision) } });
  }
  await store.flush();
  stop.abort();

  const reads = vi.spyOn(workspace.conversations, 'events');
  let revision = 0;
  const results = [];
  for await (const batch of batches) {
    for (const { event, data } of batch) {
      if (event === 'commit') expect(data.revision).toBe(++revision);
      if (data.type !== 'tool_call_end') continue;
      results.push(Number(data.result.callId));
      expect(revision).toBeGreaterThanOrEqual(results.at(-1));
    }
  }
  expect(results).toEqual(Array.from({ length: 250 }, (_, index) => index + 1));
  expect(reads.mock.calls[0]).toEqual([conversation, 0, expect.any(Number)]);
});
