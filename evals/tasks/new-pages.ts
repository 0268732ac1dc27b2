import assert from 'node:assert/strict';
import type { Task } from '../harness/task.ts';
import { eventually } from '../judge/eventually.ts';
import type { View } from '../judge/view.ts';

const newPage = (name: string, request: string, check: (view: View) => Promise<void>): Task => ({
  name,
  request,
  may: { add: true },
  async check({ visit }) {
    const view = await visit();
    await check(view);
    await view.hasNoFaults();
  },
});

export const newPages: Task[] = [
  newPage(
    'pricing',
    'Make a pricing page with three plans, in this order: Solo at $8, Studio at $24 and Agency at $70. Each has a "Choose" button.',
    async (view) => {
      await view.shows('Solo', '$8', 'Choose', 'Studio', '$24', 'Choose', 'Agency', '$70', 'Choose');
      await view.control('Choose');
    },
  ),
  newPage(
    'landing',
    'A landing page for Fernway, a plant delivery service. Headline "Green rooms, no effort", then the benefits Chosen, Delivered and Replaced, then a "Start now" button that links to https://example.com/start.',
    async (view) => {
      await view.shows('Green rooms, no effort', 'Chosen', 'Delivered', 'Replaced', 'Start now');
      assert(await view.frame.locator('a[href="https://example.com/start"]').count(), 'Nothing links to the address.');
    },
  ),
  newPage(
    'counter',
    'Build a door counter. It shows "Visitors: 0", a button "Enter" adds one, and a button "Reset" goes back to zero.',
    async (view) => {
      const counts = (count: number): Promise<void> =>
        eventually(async () => assert.match(await view.text(), new RegExp(`Visitors:?\\s*${count}\\b`, 'i')));
      await view.click('Enter');
      await view.click('Enter');
      await counts(2);
      await view.click('Reset');
      await counts(0);
    },
  ),
  newPage(
    'agenda-zh',
    '做一个“前端开放日”的活动页，按顺序列出日程：09:30 签到，10:00 主题演讲，14:00 动手工作坊。最后放一个“立即报名”按钮。',
    async (view) => {
      await view.shows('前端开放日', '09:30', '10:00', '14:00', '立即报名');
      await view.shows('签到', '主题演讲', '动手工作坊');
      await view.control('立即报名');
    },
  ),
  newPage(
    'calculator-zh',
    '做一个小计算器：两个数字输入框，标签是“单价”和“数量”，下面实时显示两者相乘的总价。',
    async (view) => {
      await view.shows('单价', '数量');
      await view.field('单价').fill('37');
      await view.field('数量').fill('13');
      await eventually(() => view.shows('481'));
    },
  ),
];
