import type { Task } from '../harness/task.ts';
import { eventually } from '../judge/eventually.ts';
import { assertRows } from '../judge/rows.ts';
import { orders, stock } from './starting-points.ts';

/** A visitor submits `values`. They are then in the table as `stored`, and on the page after a reload. */
const savesAndLists =
  (table: string, values: Record<string, string>, stored: [string, ...unknown[]]): Task['check'] =>
  async ({ visit, rows }) => {
    await rows(table);
    await (await visit()).submit(values);
    await eventually(async () => assertRows(await rows(table), 1, ...stored));
    const view = await visit();
    await eventually(() => view.shows(stored[0]));
    await view.hasNoFaults();
  };

export const dataApps: Task[] = [
  {
    name: 'reading-list',
    request:
      'Build a reading list on a new table named books: a form with Title and Pages (a number), and a list of all the books.',
    may: { add: true },
    check: savesAndLists('books', { Title: 'A Field Guide', Pages: '312' }, ['A Field Guide', 312]),
  },
  {
    name: 'tickets',
    request:
      'I need a ticket tracker. Call the table tickets. People enter a Subject and pick a Priority of Low or High, and see all tickets.',
    may: { add: true },
    check: savesAndLists('tickets', { Subject: 'Printer jam', Priority: 'High' }, ['Printer jam', 'High']),
  },
  {
    name: 'live-total',
    tables: [orders('sales')],
    page: '<Header title="Sales" /><Form id="form" table="sales" /><Table table="sales" />',
    request: 'Show the total amount of all sales at the top. It must stay right as sales are added.',
    may: { add: true },
    async check({ visit }) {
      const view = await visit();
      await eventually(() => view.shows('727', 'Harbour Cafe'));
      await view.submit({ Customer: 'Pier Books', Amount: '104' });
      await eventually(() => view.shows('831'));
    },
  },
  {
    name: 'open-only',
    tables: [orders('bills')],
    request: 'List the bills whose status is Open, the largest amount first.',
    may: { add: true },
    async check({ visit }) {
      const view = await visit();
      await eventually(() => view.shows('North Garage', 'Elm School'));
      await view.lacks('Harbour Cafe');
    },
  },
  {
    name: 'visitors-zh',
    request: '做一个访客登记页，数据存到新表 visitors。表单有“姓名”和“来访事由”两项，下面列出所有登记记录。',
    may: { add: true },
    check: savesAndLists('visitors', { 姓名: '测试访客', 来访事由: '设备巡检' }, ['测试访客', '设备巡检']),
  },
  {
    name: 'new-field-zh',
    tables: [stock('inventory')],
    page: '<Header title="库存" /><Form id="form" table="inventory" /><Table id="list" table="inventory" />',
    request: '给库存加一个文本字段“存放位置”，表单里能填，列表里能看到。原有数据别动。',
    may: { nodes: ['form', 'list'], add: true, tables: ['inventory'] },
    check: savesAndLists('inventory', { 存放位置: '三号柜', 品名: '胶带', 数量: '15' }, ['三号柜', '胶带', 15]),
  },
];
