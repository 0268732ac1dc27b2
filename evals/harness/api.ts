import type { Page } from '@mortise/pages';
import type { PageDetail, PageList } from '../../apps/server/src/api/schemas.ts';
import type { RunList, WorkflowDetail, WorkflowList } from '../../apps/server/src/workflows/api/schemas.ts';
import { TOKEN } from '../../bench/src/built-server.ts';

export type Row = Record<string, unknown>;

/** All that the agent can change. Pages are by id, and the others by name. */
export interface Contents {
  pages: Record<string, Page>;
  tables: Record<string, { fields: unknown[]; rows: Row[] }>;
  workflows: Record<string, WorkflowDetail['workflow']>;
}

/** A server's HTTP API, used as any other client would use it. */
export class Api {
  readonly origin: string;

  constructor(origin: string) {
    this.origin = origin;
  }

  async request(method: string, route: string, body?: object, signal?: AbortSignal): Promise<Response> {
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
    const options = { method, headers, body: JSON.stringify(body), signal };
    const response = await fetch(`${this.origin}/api${route}`, options);
    if (!response.ok) throw new Error(`${method} ${route} gave ${response.status}: ${await response.text()}`);
    return response;
  }

  async call<Result>(method: string, route: string, body?: object): Promise<Result> {
    const response = await this.request(method, route, body);
    return (response.status === 204 ? undefined : await response.json()) as Result;
  }

  page(id: string): Promise<PageDetail> {
    return this.call('GET', `/pages/${id}`);
  }

  workflow(idOrName: string): Promise<WorkflowDetail> {
    return this.call('GET', `/workflows/${encodeURIComponent(idOrName)}`);
  }

  async rows(table: string): Promise<Row[]> {
    return (await this.call<{ rows: Row[] }>('POST', '/tables/query', { verb: 'list', table, limit: 1000 })).rows;
  }

  async contents(): Promise<Contents> {
    const contents: Contents = { pages: {}, tables: {}, workflows: {} };
    const { pages } = await this.call<PageList>('GET', '/pages');
    for (const { id } of pages) contents.pages[id] = (await this.page(id)).page;
    const { tables } = await this.call<{ tables: { name: string; fields: unknown[] }[] }>('GET', '/tables');
    for (const { name, fields } of tables) contents.tables[name] = { fields, rows: await this.rows(name) };
    const { workflows } = await this.call<WorkflowList>('GET', '/workflows');
    for (const { id, name } of workflows) contents.workflows[name || id] = (await this.workflow(id)).workflow;
    return contents;
  }

  /** Deletes everything, so that a task's result does not depend on those before it. */
  async clear(): Promise<void> {
    const { pages, tables, workflows } = await this.contents();
    for (const id of Object.keys(pages)) await this.call('DELETE', `/pages/${id}`);
    for (const name of Object.keys(workflows)) {
      const route = `/workflows/${encodeURIComponent(name)}`;
      await this.call('DELETE', `${route}/activation`);
      const { runs } = await this.call<RunList>('GET', `${route}/runs`);
      for (const { id, endedAt } of runs) if (!endedAt) await this.call('POST', `/workflow-runs/${id}/cancel`);
      await this.call('DELETE', route);
    }
    const ops = Object.keys(tables).map((table) => ({ op: 'drop_table', table, discard: true }));
    if (ops.length > 0) await this.call('POST', '/tables/edits', { ops });
  }
}
