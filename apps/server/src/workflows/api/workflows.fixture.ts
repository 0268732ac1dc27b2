import { expect, vi } from 'vitest';

export const until = (find) => vi.waitUntil(find, { timeout: 30_000, interval: 10 });
export const node = (id, type, settings = {}, next = undefined, rest = {}) => ({ id, type, settings, next, ...rest });
export const save = (id, values, next = undefined) => node(id, 'table_write', { table: 'log', values }, next);
export const LOG_TABLE = { op: 'create', table: 'log', fields: [{ name: 'what' }] };

/** The routes for workflows, on what `client` gives. */
export function workflowClient({ call }) {
  async function ok(method, route, body = undefined) {
    const answer = await call(method, route, body);
    expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
    return answer.body;
  }
  const read = (runId) => ok('GET', `/workflow-runs/${runId}`);

  async function draft(name, ...nodes) {
    const created = await ok('POST', '/workflows', { name });
    const route = `/workflows/${created.id}`;
    const edit = (...ops) => ok('POST', `${route}/edits`, { ops });
    if (nodes.length > 0) await edit(...nodes.map((fields) => ({ op: 'add', ...fields })));
    return {
      ...created,
      route,
      edit,
      activate: async () => ok('PUT', `${route}/activation`, { revision: (await ok('GET', route)).revision }),
      start: async (input = {}) => (await ok('POST', `${route}/runs`, { input })).id,
    };
  }

  return {
    ok,
    read,
    draft,
    async active(name, ...nodes) {
      const workflow = await draft(name, ...nodes);
      await workflow.activate();
      return workflow;
    },
    reached: (runId, status) => until(() => read(runId).then((run) => run.status === status && run)),
    inbox: (count) =>
      until(() => ok('GET', '/approvals').then(({ approvals }) => approvals.length === count && approvals)),
    async logged() {
      const rows = [];
      for (let total = 1; rows.length < total; ) {
        const page = await ok('POST', '/tables/query', {
          verb: 'list',
          table: 'log',
          offset: rows.length,
          limit: 1000,
        });
        rows.push(...page.rows);
        total = page.total;
      }
      return rows.map(({ what }) => what).sort();
    },
  };
}
