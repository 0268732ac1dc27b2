import { type Change, messageOf } from '@mortise/agent';
import { sameJson } from '@mortise/agent/documents';
import { FrameStore } from '@mortise/chat';
import type * as Schema from '@mortise/server/workflows';
import type { Api } from '../../api/api.ts';
import { showInAddress } from '../../shell/address.ts';

/** A workflow to show, and what in it. */
export interface Destination {
  id: string;
  node?: string;
  run?: string;
}

export interface WorkflowsState {
  /** Absent until they have loaded. */
  list?: Schema.WorkflowSummary[];
  /** The newest of those that wait. Answering them brings up any others. */
  inbox?: Schema.ApprovalList;
  failure?: string;
  open?: Destination;
}

export function workflowPath(id: string): string {
  return `/workflows/${encodeURIComponent(id)}`;
}

/** The workspace's workflows and the approvals that they wait for: all that the sidebar needs. */
export class Workflows {
  readonly store: FrameStore<WorkflowsState>;
  readonly api: Api;
  private refreshes = 0;

  constructor(api: Api) {
    this.api = api;
    const id = new URLSearchParams(location.search).get('workflow');
    this.store = new FrameStore<WorkflowsState>({ open: id ? { id } : undefined });
  }

  open(open: Destination | undefined): void {
    showInAddress({ workflow: open?.id });
    this.update({ open });
  }

  /** Opens the workflow that a change was made to. For any other change, it closes and answers false. */
  reveal(change: Change | undefined): boolean {
    const id = change?.document?.startsWith('wf_') ? change.document : undefined;
    this.open(id ? { id, node: change?.id } : undefined);
    return id !== undefined;
  }

  readonly refresh = async (): Promise<void> => {
    const refresh = ++this.refreshes;
    const change = await Promise.all([this.listFrom(), this.api.json<Schema.ApprovalList>('GET', '/approvals')]).then(
      ([list, inbox]) => ({ list, inbox, failure: undefined }),
      (error) => ({ failure: messageOf(error) }),
    );
    if (refresh === this.refreshes && !sameJson(this.store.state, { ...this.store.state, ...change }))
      this.update(change);
  };

  async create(): Promise<void> {
    const { id } = await this.change<Schema.WorkflowDetail>('POST', '/workflows', {});
    this.open({ id });
  }

  async rename(id: string, name: string): Promise<void> {
    await this.change('PATCH', workflowPath(id), { name });
  }

  async delete(id: string): Promise<void> {
    await this.api.request('DELETE', workflowPath(id));
    if (this.store.state.open?.id === id) this.open(undefined);
    await this.refresh();
  }

  async decide(approvalId: string, decision: Schema.Decision): Promise<void> {
    await this.api.request('POST', `/approvals/${encodeURIComponent(approvalId)}`, decision);
    await this.refresh();
  }

  private async change<Answer>(method: string, path: string, body: object): Promise<Answer> {
    const answer = await this.api.json<Answer>(method, path, body);
    await this.refresh();
    return answer;
  }

  private async listFrom(cursor?: string): Promise<Schema.WorkflowSummary[]> {
    const query = cursor ? `?${new URLSearchParams({ cursor })}` : '';
    const { workflows, next } = await this.api.json<Schema.WorkflowList>('GET', `/workflows${query}`);
    return next ? [...workflows, ...(await this.listFrom(next))] : workflows;
  }

  private update(change: Partial<WorkflowsState>): void {
    this.store.set({ ...this.store.state, ...change });
  }
}
