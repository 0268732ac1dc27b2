import { expect, test } from 'vitest';
import { compare } from '../../evals/baseline/compare.ts';
import { streamMinimalReply } from '../../evals/baseline/minimal-reply.ts';

test('both agents make the five edits, and the baseline does so in five calls', async () => {
  const [mortise, baseline] = await compare([50], 'scripted', streamMinimalReply);
  expect(mortise).toMatchObject({ agent: 'Mortise', right: true });
  expect(baseline).toMatchObject({ agent: 'baseline', right: true, calls: 5 });
  for (const { tokens, uncached } of [mortise, baseline]) expect(uncached).toBeLessThan(tokens);
});
