import assert from 'node:assert/strict';
import type { ApprovalList, RunList, WorkflowDetail } from '../../apps/server/src/workflows/api/schemas.ts';
import type { Stage } from '../harness/stage.ts';
import { eventually } from './eventually.ts';

/** Activates and runs the agent's workflows, with real effects. */
export class Workflows {
  private readonly stage: Stage;
  private readonly seenRuns = new Set<string>();

  constructor(stage: Stage) {
    this.stage = stage;
  }

  /** The bodies that the outside service has been sent. */
  get received(): string[] {
    return this.stage.receiver.bodies;
  }

  async activate(name: string): Promise<WorkflowDetail> {
    const { api, receiver } = this.stage;
    // A model wrote these, and nobody has looked at them.
    for (const { nodes } of Object.values((await api.contents()).workflows)) {
      for (const { type, settings } of nodes) {
        const isSafe = type !== 'http' || String(settings?.url).startsWith(receiver.url);
        assert(isSafe, `A workflow calls ${settings?.url}, which was not asked for.`);
      }
    }
    const { id, revision } = await api.workflow(name);
    return api.call('PUT', `/workflows/${id}/activation`, { revision });
  }

  /** Posts to its webhook, and resolves with the answer. */
  async post(name: string, body: object): Promise<{ status: number; body: unknown }> {
    const { hookPath, workflow } = await this.activate(name);
    const trigger = workflow.nodes.find(({ type }) => type === 'webhook');
    assert(trigger, `${name} has no webhook.`);
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    const response = await fetch(`${this.stage.api.origin}${hookPath}/${trigger.id}`, request);
    return { status: response.status, body: await response.json() };
  }

  /** Starts it by hand, and goes on as `finish` does. */
  async run(name: string, input: object, approved?: boolean): Promise<void> {
    const { id } = await this.activate(name);
    await this.stage.api.call('POST', `/workflows/${id}/runs`, { input });
    await this.finish(name, approved);
  }

  /** Sees its newest run to the end. It must ask for approval if `approved` is given, and otherwise must not. */
  async finish(name: string, approved?: boolean): Promise<void> {
    const { api } = this.stage;
    let wasAsked = false;
    const run = await eventually(async () => {
      const { runs } = await api.call<RunList>('GET', `/workflows/${encodeURIComponent(name)}/runs`);
      const newest = runs.find(({ id, source }) => source !== 'test' && !this.seenRuns.has(id));
      assert(newest, `${name} was not started.`);
      const { approvals } = await api.call<ApprovalList>('GET', '/approvals');
      for (const { id } of approvals.filter(({ runId }) => runId === newest.id)) {
        wasAsked = true;
        await api.call('POST', `/approvals/${id}`, { approved: approved ?? false });
      }
      assert(newest.endedAt, `${name} does not end.`);
      return newest;
    });
    this.seenRuns.add(run.id);
    assert(run.status === 'completed', `${name} failed: ${run.error?.message}`);
    assert(wasAsked === (approved !== undefined), `${name} ${wasAsked ? 'asked' : 'did not ask'} for approval.`);
  }
}
