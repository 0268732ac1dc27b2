import type { Scope } from '../../store/store.ts';
import type { Status } from '../api/schemas.ts';

/** Announced once it is stored: under a workflow's id, and what concerns a run also under the run's. */
export type WorkflowNews =
  | { kind: 'commit' | 'changed' | 'deleted' }
  /** `attempt` is there if it has gone up. */
  | { kind: 'run'; runId: string; nodes?: Record<string, Status>; attempt?: number };

type Channel = Pick<Scope, 'workspaceId' | 'notifier'>;

export function announce({ workspaceId, notifier }: Channel, workflowId: string, news: WorkflowNews): void {
  for (const id of news.kind === 'run' ? [workflowId, news.runId] : [workflowId]) {
    notifier.publish({ workspaceId, pageId: id }, { type: 'workflow', news });
  }
}

/** Answers the function that unsubscribes. */
export function listen(
  { workspaceId, notifier }: Channel,
  id: string,
  listener: (news: WorkflowNews) => void,
): () => void {
  return notifier.subscribe({ workspaceId, pageId: id }, (notice) => {
    if (notice.type === 'workflow') listener(notice.news);
    if (notice.type === 'missed') listener({ kind: 'changed' });
  });
}
