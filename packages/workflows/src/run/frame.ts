import type { Plan } from '../graph/plan.ts';
import type { Job, Outcome, Runtime } from './job.ts';
import type { Journal } from './journal.ts';

/** One pass through a region. */
export interface Frame {
  runtime: Runtime;
  journal: Journal;
  job: Job;
  plan: Plan;
  /** The job's key, and in a loop the item's index. */
  key: string;
  values: Map<string, unknown>;
  /** The nodes that a wire has led to. */
  reached: Set<string>;
  response?: Outcome['response'];
}
