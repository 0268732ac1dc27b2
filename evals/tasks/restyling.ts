import assert from 'node:assert/strict';
import type { Task } from '../harness/task.ts';
import type { View } from '../judge/view.ts';
import { bikeShop, teaHouse } from './starting-points.ts';

const restyle = (name: string, page: string, request: string, check: (view: View) => Promise<void>): Task => ({
  name,
  page,
  request,
  may: { restyle: true },
  check: async ({ visit }) => check(await visit()),
});

export const restyling: Task[] = [
  restyle('dark', bikeShop, 'Give the whole page a dark look.', async (view) => {
    for (const text of ['Repairs while you wait', 'Overhaul', 'Write to us']) {
      assert(Math.max(...(await view.background(text))) < 90, `The background of "${text}" is not dark.`);
    }
  }),
  restyle('green-buttons', bikeShop, 'Our brand colour is green. Make the buttons match.', async (view) => {
    for (const text of ['Book a repair', 'Send']) {
      const [red = 0, green = 0, blue = 0] = await view.background(text);
      assert(green > red + 20 && green > blue, `The button "${text}" is not green.`);
    }
  }),
  restyle('serif-zh', teaHouse, '标题都换成衬线字体，正文不要变。', async (view) => {
    const isSerif = async (text: string): Promise<boolean> =>
      /(?<!sans-)serif/.test(await view.style(text, 'font-family'));
    assert((await isSerif('一杯好茶，慢慢喝')) && (await isSerif('本季茶单')), 'The headings have no serif font.');
    assert(!(await isSerif('每天十点开门')), 'The body text changed its font too.');
  }),
  restyle('square-button-zh', teaHouse, '按钮不要圆角，改成直角。', async (view) => {
    assert((await view.style('预订座位', 'border-top-left-radius')) === '0px', 'The button is still rounded.');
  }),
];
