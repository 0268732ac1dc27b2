import assert from 'node:assert/strict';
import type { Task } from '../harness/task.ts';
import { eventually } from '../judge/eventually.ts';
import { assertRows } from '../judge/rows.ts';
import { bikeShop } from './starting-points.ts';

export const pagesWithWorkflows: Task[] = [
  {
    name: 'expenses',
    request:
      'Make an expense form with Purpose and Amount. It starts a workflow named "Expense claim": over 500 a manager must approve, and unless rejected the expense is saved in a new table named claims.',
    may: { add: true, workflows: ['Expense claim'] },
    async check({ visit, workflows, rows }) {
      await workflows.activate('Expense claim');
      const claims = [
        ['Taxi', 500, undefined],
        ['Monitor', 640, true],
        ['Yacht', 9000, false],
      ] as const;
      for (const [Purpose, amount, approved] of claims) {
        await (await visit()).submit({ Purpose, Amount: String(amount) });
        await workflows.finish('Expense claim', approved);
        assertRows(await rows('claims'), approved === false ? 0 : 1, Purpose, amount);
      }
    },
  },
  {
    name: 'wire-form',
    page: bikeShop,
    request:
      'When the contact form is sent, post the name and email to {receiver}. Call the workflow "Forward enquiry".',
    may: { nodes: ['form'], add: true, workflows: ['Forward enquiry'] },
    async check({ visit, workflows }) {
      await workflows.activate('Forward enquiry');
      await (await visit()).submit({ Name: 'Tester', Email: 'tester@example.com' });
      await workflows.finish('Forward enquiry');
      assert.equal(workflows.received.length, 1);
      for (const value of [/Tester/, /tester(@|%40)example\.com/]) assert.match(workflows.received.join(), value);
    },
  },
  {
    name: 'leave-zh',
    request:
      '做一个请假页面，表单有“姓名”和“天数”。提交后启动名为“请假审批”的工作流：超过 3 天要主管审批，没被驳回的存入新表 leaves。',
    may: { add: true, workflows: ['请假审批'] },
    async check({ visit, workflows, rows }) {
      await workflows.activate('请假审批');
      const requests = [
        ['员工甲', 3, undefined],
        ['员工乙', 5, true],
        ['员工丙', 20, false],
      ] as const;
      for (const [name, days, approved] of requests) {
        await (await visit()).submit({ 姓名: name, 天数: String(days) });
        await workflows.finish('请假审批', approved);
        assertRows(await rows('leaves'), approved === false ? 0 : 1, name, days);
      }
    },
  },
  {
    name: 'show-response-zh',
    request:
      '做一个运费查询页：表单里填“重量”，提交后调用名为“计算运费”的工作流，按每公斤 17 元算出运费，并把结果显示在页面上。',
    may: { add: true, workflows: ['计算运费'] },
    async check({ visit, workflows }) {
      await workflows.activate('计算运费');
      const view = await visit();
      await view.submit({ 重量: '23' });
      await workflows.finish('计算运费');
      await eventually(() => view.shows('391'));
    },
  },
];
