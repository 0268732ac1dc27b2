/** Stands for a call to another system. */
export type Effect = (body: { n: number }) => Promise<{ n: number }>;

/**
 * An engine with the workflow ready: a trigger, a condition, three nodes that shape data, and five effects.
 * The first effect gets `n`, the second twice what the first gave, and each other what the one before it gave.
 */
export interface Contender {
  /** Resolves once the run's end is on disk. */
  run(n: number): Promise<void>;
  close(): Promise<void>;
}

export type OpenContender = (url: string, effect: Effect) => Promise<Contender>;
