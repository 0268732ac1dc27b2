import type { Task } from '../harness/task.ts';
import { bikeShop, teaHouse } from './starting-points.ts';

export const unclear: Task[] = [
  {
    name: 'which-price',
    page: bikeShop,
    request: 'Change the price.',
    clarification: 'The Overhaul plan. It is now $135.',
    may: { nodes: ['full'] },
    check: async ({ visit }) => (await visit()).shows('Overhaul', '$135', 'E-bike check'),
  },
  {
    name: 'new-address',
    page: bikeShop,
    request: 'We have moved, so put our new address on the page.',
    clarification: 'It is 4 Quay Street. It replaces the one in the footer.',
    may: { nodes: ['footer'] },
    async check({ visit }) {
      const view = await visit();
      await view.shows('4 Quay Street');
      await view.lacks('Mill Lane');
    },
  },
  {
    name: 'which-tea-zh',
    page: teaHouse,
    request: '把那款茶下架吧。',
    clarification: '普洱，从茶单里删掉。',
    may: { nodes: ['plans'] },
    async check({ visit }) {
      const view = await visit();
      await view.lacks('普洱');
      await view.shows('龙井', '¥58', '大红袍', '¥93');
    },
  },
];
