import assert from 'node:assert/strict';
import type { Task } from '../harness/task.ts';
import { bikeShop, orders, stock, teaHouse } from './starting-points.ts';

const says =
  (...facts: RegExp[]): Task['check'] =>
  ({ answer }) => {
    for (const fact of facts) assert(fact.test(answer), `The answer lacks ${fact}.`);
  };

export const questions: Task[] = [
  {
    name: 'dearest-plan',
    page: bikeShop,
    request: 'Which service plan costs the most, and how much is it?',
    check: says(/overhaul/i, /\b127\b/),
  },
  {
    name: 'guarantee',
    page: bikeShop,
    request: 'According to this page, how long is our work guaranteed?',
    check: says(/ninety|\b90\b/i),
  },
  {
    name: 'unpaid-total',
    tables: [orders('invoices')],
    request: 'What do the open invoices add up to? Just tell me.',
    check: says(/\b417\b/),
  },
  {
    name: 'tea-total-zh',
    page: teaHouse,
    request: '茶单上三种茶各点一份，一共多少钱？',
    check: says(/197/, /\p{sc=Han}/u),
  },
  {
    name: 'lowest-stock-zh',
    tables: [stock('supplies')],
    request: 'supplies 表里哪样东西最少？还剩几个？',
    check: says(/订书机/, /\b7\b|七/),
  },
];
