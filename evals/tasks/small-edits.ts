import assert from 'node:assert/strict';
import type { Task } from '../harness/task.ts';
import { bikeShop, teaHouse } from './starting-points.ts';

export const smallEdits: Task[] = [
  {
    name: 'required-phone',
    page: bikeShop,
    request: 'Add a required "Phone" field to the form, after Email.',
    may: { add: true },
    async check({ visit }) {
      const view = await visit();
      await view.shows('Email', 'Phone', 'Send');
      assert((await view.field('Phone').getAttribute('required')) !== null, 'Phone may be left empty.');
      await view.submit({ Name: 'Tester', Email: 'tester@example.com', Phone: '5550100' });
      await view.frame.getByText('We will reply soon.').waitFor();
    },
  },
  {
    name: 'move-button',
    page: bikeShop,
    request: 'Move the "Book a repair" button to just below the service plans.',
    may: { nodes: ['book'], add: true },
    async check({ visit }) {
      const view = await visit();
      await view.shows('$64', 'Book a repair', 'Common questions');
      assert((await view.text()).split('Book a repair').length === 2, 'The button was copied, not moved.');
      const href = await (await view.control('Book a repair')).getAttribute('href');
      assert(href?.endsWith('#contact'), 'The button lost its link.');
    },
  },
  {
    name: 'reorder-zh',
    page: teaHouse,
    request: '把茶单按价格从低到高排一下。',
    may: { nodes: ['green', 'dark', 'oolong'] },
    check: async ({ visit }) => (await visit()).shows('普洱', '¥46', '龙井', '¥58', '大红袍', '¥93'),
  },
];
