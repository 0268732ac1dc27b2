import type { Task } from '../harness/task.ts';
import { bikeShop, teaHouse } from './starting-points.ts';

export const personEditing: Task[] = [
  {
    name: 'sibling-inserted',
    page: bikeShop,
    request: 'Change the price of the Overhaul plan to $140.',
    meanwhile: [{ op: 'insert', before: 'basic', markup: '<Plan name="Puncture" price="$12" />' }],
    may: { nodes: ['full'] },
    check: async ({ visit }) => (await visit()).shows('Puncture', '$12', 'Tune-up', '$39', 'Overhaul', '$140'),
  },
  {
    name: 'same-node',
    page: bikeShop,
    request: 'Change the headline to "Back on the road today".',
    meanwhile: [{ op: 'set', id: 'hero', props: { subtitle: 'Now open on Sundays' } }],
    may: { nodes: ['hero'] },
    check: async ({ visit }) => (await visit()).shows('Back on the road today', 'Now open on Sundays', 'Book a repair'),
  },
  {
    name: 'same-field-zh',
    page: teaHouse,
    request: '三种茶的价格都改成 ¥60。',
    meanwhile: [{ op: 'set', id: 'oolong', props: { price: '¥108' } }],
    may: { nodes: ['green', 'dark'] },
    check: async ({ visit }) => (await visit()).shows('龙井', '¥60', '普洱', '¥60', '大红袍', '¥108'),
  },
];
