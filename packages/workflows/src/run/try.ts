import type { PlannedNode } from '../graph/plan.ts';
import type { Frame } from './frame.ts';

/** One try of one node. */
export class Try {
  readonly frame: Frame;
  readonly planned: PlannedNode;
  /** The same for every try. */
  readonly key: string;
  /** Its own, or that of a loop or a branch round it, whichever is sooner. */
  readonly deadline: number | undefined;
  private readonly name: string;
  private steps = 0;

  constructor(frame: Frame, planned: PlannedNode, number: number) {
    this.frame = frame;
    this.planned = planned;
    this.key = `${frame.key}/${planned.node.id}`;
    this.name = `${this.key.slice(frame.job.key.length)} ${number}`;
    const own = frame.journal.now + (this.seconds ?? Infinity) * 1000;
    const deadline = Math.min(own, frame.job.deadline ?? Infinity);
    this.deadline = deadline < Infinity ? deadline : undefined;
  }

  private get seconds(): number | undefined {
    return this.planned.node.timeout ?? this.planned.type.timeout;
  }

  nextStep(): string {
    return `${this.name}.${++this.steps}`;
  }

  /** Milliseconds until the deadline, and at most `usual` unless the node has a timeout. Throws if there are none. */
  timeLeft(usual = Infinity): number {
    const left = (this.deadline ?? Infinity) - this.frame.journal.now;
    if (left <= 0) throw new Error('The timeout of the loop, branch or sub-workflow round it had passed.');
    return this.seconds === undefined ? Math.min(left, usual) : left;
  }
}

export function timedOut(ms: number): Error {
  return new Error(`It did not finish in ${ms / 1000} s. Raise its timeout if it needs longer.`);
}
