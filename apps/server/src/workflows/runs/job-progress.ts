import type { NodeRecord } from '@mortise/workflows';
import type { Status } from '../api/schemas.ts';
import type { RunKey, WorkflowRuns } from '../store/run-store.ts';
import { type NodeRow, type NodeStart, nodeRow, type Progress } from '../store/run-writes.ts';

/** Sooner than a person notices, and late enough that a quick node is written once, when it has ended. */
const REPORT_MS = 100;

/** One job's part of the run's history. What a crash keeps from being written, the replay reports again. */
export class JobProgress {
  current: NodeStart = { key: '', workflow: '', node: '' };
  private readonly runs: WorkflowRuns;
  private readonly run: RunKey & { workspaceId: string };
  private unwritten = new Map<string, NodeRow>();
  private statuses = new Map<string, Status>();
  private timer: NodeJS.Timeout | undefined;
  private written: Promise<unknown> = Promise.resolve();

  constructor(runs: WorkflowRuns, run: RunKey & { workspaceId: string }) {
    this.runs = runs;
    this.run = run;
  }

  note(record: NodeStart | NodeRecord, status?: Status): void {
    const { workspaceId, workflowId, runId } = this.run;
    const row = nodeRow(workspaceId, runId, record, status);
    this.current = record;
    this.unwritten.set(row.key, { ...row, position: this.unwritten.get(row.key)?.position ?? row.position });
    if (record.workflow === workflowId) this.statuses.set(record.node, row.status);
    // The job's last flush rejects if this one does.
    this.timer ??= setTimeout(() => this.flush().catch(() => {}), REPORT_MS);
  }

  flush(ending?: Progress['ending']): Promise<unknown> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const [nodes, statuses] = [[...this.unwritten.values()], Object.fromEntries(this.statuses)];
    this.unwritten.clear();
    this.statuses.clear();
    if (nodes.length > 0 || ending)
      this.written = this.written.then(() => this.runs.report(this.run, { nodes, ending }, statuses));
    return this.written;
  }
}
