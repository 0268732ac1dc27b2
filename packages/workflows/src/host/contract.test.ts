import { describe, expect, test } from 'vitest';
import { EXPENSES, hostOf } from '../workflows.fixture.ts';
import { workflowHostContract } from './contract.ts';

const contractOf = (change) =>
  workflowHostContract(() => {
    let selected = [];
    const host = hostOf(EXPENSES, { selection: () => selected });
    change(host);
    return { host, id: 'main', sample: { type: 'llm', setting: 'prompt' }, select: (ids) => (selected = ids) };
  });

describe('a host in memory', () => {
  for (const { name, run } of contractOf(() => {})) test(name, run);
});

const withoutPositions = ({ nodes }) => ({ nodes: nodes.map(({ position: _, ...node }) => node) });

test.each([
  [
    'drops positions',
    'append',
    (append, id, commit, flow) => append(id, commit, withoutPositions(flow)),
    /every field/,
  ],
  ['keeps no log', 'commitsAfter', async () => [], /wins over/],
  [
    'keeps no authors',
    'append',
    (append, id, commit, flow) => append(id, { ...commit, author: {} }, flow),
    /as theirs/,
  ],
  ['numbers its selection', 'selection', () => [1], /selection/],
])('a host that %s breaks the contract', async (_name, method, faulty, clause) => {
  const cases = contractOf((host) => (host[method] = faulty.bind(undefined, host[method].bind(host))));
  await expect(cases.find(({ name }) => clause.test(name)).run()).rejects.toThrow(/must|not as expected/);
});
