import { limits } from '../document/workflow.ts';

/** Leaves room for the loop's own output round them. */
const MOST_CHARACTERS = limits.length - 100;

/**
 * The last output of each pass of a loop. Once they are too large to be an output they are let go, because most loops
 * are run for their effects, and must neither fail nor hold memory for a list that nobody reads.
 */
export class PassResults {
  kept: unknown[] | null = [];
  private characters = 0;

  add(outputs: unknown[] | null): void {
    if (!this.kept) return;
    this.characters += JSON.stringify(outputs).length;
    if (!outputs || this.characters > MOST_CHARACTERS) this.kept = null;
    else for (const output of outputs) this.kept.push(output);
  }
}
