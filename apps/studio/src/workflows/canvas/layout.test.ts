import { wiresOf } from '@mortise/workflows';
import { expect, test } from 'vitest';
import { layOut, NODE_HEIGHT } from './layout.ts';

const expenses = [
  { id: 'start', type: 'manual', next: { out: ['big'] } },
  { id: 'big', type: 'condition', next: { false: ['save'], true: ['ask'] } },
  { id: 'save', type: 'set' },
  { id: 'ask', type: 'approval', next: { approved: ['save'], rejected: [] } },
];

test('puts branches in the order of their ports, with a lane for a wire that passes a node', () => {
  const { start, big, ask, save } = Object.fromEntries(layOut({ nodes: expenses }));
  expect([big.x, save.x]).toEqual([start.x, start.x]);
  expect(ask.x).toBeLessThan(big.x);
  expect(big.x + big.lanes.get('save')).toBeGreaterThan(ask.x + ask.width);
});

test('keeps a node where a person put it, and what follows it beneath', () => {
  const nodes = expenses.with(1, { ...expenses[1], position: { x: 900, y: 40 } });
  const { start, big, save } = Object.fromEntries(layOut({ nodes }));
  expect([big.x, big.y, save.x]).toEqual([900, 40, 900]);
  expect(start).toEqual(layOut({ nodes: expenses }).get('start'));
});

test('in random graphs, wires lead down and no node that it places covers another', () => {
  let seed = 6;
  const below = (limit) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  for (let round = 0; round < 100; round++) {
    const pins = round % 2 === 1;
    const nodes = Array.from({ length: 30 }, (_, index) => {
      const later = () => (index < 29 && below(4) > 0 ? [`n${index + 1 + below(Math.min(6, 29 - index))}`] : []);
      const position = pins && below(5) === 0 ? { x: below(900) - 450, y: below(1500) } : undefined;
      return { id: `n${index}`, type: 'condition', position, next: { true: later(), false: later(), error: later() } };
    });
    const layout = layOut({ nodes });
    for (const node of nodes) {
      const box = layout.get(node.id);
      const covered = [...layout.values()].filter(
        (other) => Math.abs(other.y - box.y) < NODE_HEIGHT && Math.abs(other.x - box.x) < box.width,
      );
      if (node.position) expect(box).toMatchObject(node.position);
      else expect(covered).toEqual([box]);
      if (!pins) for (const { to } of wiresOf(node)) expect(layout.get(to).y).toBeGreaterThan(box.y);
    }
  }
});
