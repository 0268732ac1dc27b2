import type { ToolContext } from '@mortise/agent';
import type { Inspection } from '@mortise/pages';
import type { Notice } from '../store/notifier.ts';

/** For a studio to draw the page and answer. A closed tab costs a turn this much, once. */
const PATIENCE_MS = 15_000;

/**
 * One run's waits for the studio, which sees a check begin in the run's stream and posts what it finds.
 * No person has to act, so the run goes on running meanwhile instead of pausing as it does for a question.
 */
export class CanvasInspections {
  private waiting: { callId: string; finish(inspection?: Inspection): void } | undefined;
  private isSilent = false;

  accept(notice: Notice): void {
    if (notice.type === 'inspection' && notice.callId === this.waiting?.callId) this.waiting.finish(notice.inspection);
  }

  inspect = async ({ callId, context, signal }: ToolContext): Promise<Inspection | undefined> => {
    // Only a canvas sends a selection with its request, be it an empty one.
    if (context.selection === undefined || this.isSilent) return undefined;
    const inspection = await new Promise<Inspection | undefined>((resolve) => {
      const timer = setTimeout(resolve, PATIENCE_MS);
      const finish = (found?: Inspection): void => {
        clearTimeout(timer);
        resolve(found);
      };
      signal.addEventListener('abort', () => finish(), { once: true });
      this.waiting = { callId, finish };
    });
    this.isSilent = !inspection;
    return inspection;
  };
}
