import { describe, expect, test } from 'vitest';
import { openPage } from '../pages.fixture.ts';
import { pageHostContract } from './contract.ts';

const sample = { componentName: 'Card', prop: 'title' };
const contractOf = (change) =>
  pageHostContract(() => {
    const { host } = openPage();
    return { host, id: 'home', sample, ...change(host) };
  });

function designer(host) {
  const selected = [];
  Object.assign(host, { isolatesCode: false, selection: () => selected });
  return { select: (ids) => selected.splice(0, selected.length, ...ids) };
}

describe.each([
  ['a host in memory', () => {}],
  ['one with a selection and no sandbox', designer],
])('%s', (_, change) => {
  for (const { name, run } of contractOf(change)) test(name, run);
});

test.each([
  [
    'takes any revision',
    'append',
    (append, id, commit, page) => append(id, commit, page).then(() => true),
    /but the next/,
  ],
  ['drops the state', 'append', (append, id, commit, { state, ...page }) => append(id, commit, page), /every kind/],
  ['keeps no log', 'commitsAfter', async () => [], /wins over/],
  ['never stops a watcher', 'watch', (watch, id, listener) => watch(id, listener) && (() => {}), /watcher/],
])('a host that %s breaks the contract', async (_, method, faulty, clause) => {
  const cases = contractOf((host) => {
    host[method] = faulty.bind(undefined, host[method].bind(host));
  });
  await expect(cases.find(({ name }) => clause.test(name)).run()).rejects.toThrow(/must|not as expected/);
});
