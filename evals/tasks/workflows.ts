import assert from 'node:assert/strict';
import type { Task } from '../harness/task.ts';
import { assertRows } from '../judge/rows.ts';
import { orders, stock } from './starting-points.ts';

/** The workflow is open, and is all that may change. */
const inWorkflow = (workflow: NonNullable<Task['workflow']>): Pick<Task, 'workflow' | 'may'> => ({
  workflow,
  may: { workflows: [workflow.name] },
});

export const workflows: Task[] = [
  {
    name: 'shipping-quote',
    ...inWorkflow({ name: 'Shipping quote' }),
    request:
      'A webhook gets JSON with a weight. Answer {"price": 5} up to and including 2 kg, and {"price": 12} above that.',
    async check({ workflows }) {
      assert.deepEqual((await workflows.post('Shipping quote', { weight: 2 })).body, { price: 5 });
      assert.deepEqual((await workflows.post('Shipping quote', { weight: 2.5 })).body, { price: 12 });
    },
  },
  {
    name: 'refund-approval',
    ...inWorkflow({ name: 'Refund' }),
    request:
      'I run this by hand with an amount. Over 200 it needs approval. Unless it is rejected, post {"amount": …} to {receiver}.',
    async check({ workflows }) {
      await workflows.run('Refund', { amount: 200 });
      await workflows.run('Refund', { amount: 350 }, true);
      await workflows.run('Refund', { amount: 900 }, false);
      assert.deepEqual(
        workflows.received.map((body) => Number(JSON.parse(body).amount)),
        [200, 350],
      );
    },
  },
  {
    name: 'reminders',
    ...inWorkflow({ name: 'Reminders' }),
    tables: [orders('dues')],
    request: 'When I run this, post {"customer": …} to {receiver} once for each row of dues whose status is Open.',
    async check({ workflows }) {
      await workflows.run('Reminders', {});
      const customers = workflows.received.map((body) => JSON.parse(body).customer);
      assert.deepEqual(customers.sort(), ['Elm School', 'North Garage']);
    },
  },
  {
    name: 'threshold-zh',
    ...inWorkflow({
      name: '采购审批',
      nodes: [
        { id: 'start', type: 'manual', next: { out: ['large'] } },
        {
          id: 'large',
          type: 'condition',
          settings: { if: '{{input.quantity > 10}}' },
          next: { true: ['ask'], false: ['save'] },
        },
        {
          id: 'ask',
          type: 'approval',
          settings: { message: '同意采购吗？' },
          next: { approved: ['save'], rejected: [] },
        },
        {
          id: 'save',
          type: 'table_write',
          settings: { table: 'purchases', values: { item: '{{input.item}}', quantity: '{{input.quantity}}' } },
        },
      ],
    }),
    tables: [stock('purchases')],
    request: '改成数量超过 50 才需要审批，其他不变。',
    async check({ workflows, rows }) {
      await workflows.run('采购审批', { item: '信封', quantity: 50 });
      await workflows.run('采购审批', { item: '纸箱', quantity: 51 }, true);
      await workflows.run('采购审批', { item: '墨盒', quantity: 80 }, false);
      const saved = await rows('purchases');
      assertRows(saved, 1, '信封', 50);
      assertRows(saved, 1, '纸箱', 51);
      assertRows(saved, 0, '墨盒');
    },
  },
  {
    name: 'intake-zh',
    ...inWorkflow({ name: '入库接口' }),
    tables: [stock('arrivals')],
    request:
      '用 webhook 接收 JSON，里面有 item 和 quantity。数量大于 0 就先写入 arrivals 表再返回 200，否则返回 400，不要写入。',
    async check({ workflows, rows }) {
      assert.equal((await workflows.post('入库接口', { item: '硒鼓', quantity: 3 })).status, 200);
      assert.equal((await workflows.post('入库接口', { item: '电池', quantity: 0 })).status, 400);
      assertRows(await rows('arrivals'), 1, '硒鼓', 3);
      assertRows(await rows('arrivals'), 0, '电池');
    },
  },
];
