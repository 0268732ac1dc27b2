import { clip } from '@mortise/agent/documents';
import { OUT_PORT } from '../document/workflow.ts';
import type { NodeRecord, Outcome } from '../run/job.ts';

export interface RunLog {
  id: string;
  workflow: string;
  revision: number;
  /** Absent while it is under way. */
  outcome?: Outcome;
  /** In the order in which they ended. Of a long loop, only some passes. */
  records: NodeRecord[];
}

export interface RunLogs {
  save(log: RunLog): Promise<void>;
  /** With no id, the workflow's latest. */
  find(workflow: string, id?: string): Promise<RunLog | undefined>;
}

const MOST_RUNS = 20;
const MOST_LINES = 60;

export class MemoryRunLogs implements RunLogs {
  private logs: RunLog[] = [];

  async save(log: RunLog): Promise<void> {
    this.logs = [log, ...this.logs].slice(0, MOST_RUNS);
  }

  async find(workflow: string, id?: string): Promise<RunLog | undefined> {
    return this.logs.find((log) => log.workflow === workflow && (id === undefined || log.id === id));
  }
}

/** A line for each node that ran, with its values cut short. */
export function showRun({ id, revision, outcome, records }: RunLog): string {
  const error = outcome?.error;
  const ending = error
    ? `failed at ${error.node}: ${clip(error.message, 600)}`
    : outcome
      ? 'completed.'
      : 'is under way.';
  const lines = records.slice(-MOST_LINES).map((record) => lineOf(record, 160, record.simulated));
  const earlier = records.length > MOST_LINES ? [`${records.length - MOST_LINES} earlier nodes are left out.`] : [];
  return [`Run ${id} of revision ${revision} ${ending}`, ...earlier, ...lines].join('\n');
}

export function showNodeRuns({ records }: RunLog, nodeId: string): string {
  const lines = records.filter(({ node }) => node === nodeId).map((record) => lineOf(record, 4_000, true));
  return lines.slice(-3).join('\n') || `${nodeId} did not run.`;
}

function lineOf(record: NodeRecord, length: number, withInput = false): string {
  const { key, port, input, output, error, tries, simulated } = record;
  const show = (value: unknown): string => clip(JSON.stringify(value ?? null), length);
  return [
    key.slice(key.indexOf('/') + 1),
    simulated && '(simulated)',
    tries > 1 && `(${tries} tries)`,
    withInput && input && `got ${show(input)}`,
    error === undefined ? `gave ${show(output)}` : `failed: ${clip(error, length)}`,
    port !== OUT_PORT && `→ ${port}`,
  ]
    .filter(Boolean)
    .join(' ');
}
