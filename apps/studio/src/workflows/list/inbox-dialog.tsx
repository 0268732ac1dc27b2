import { Problem, useAttempt } from '@mortise/chat';
import type { Approval } from '@mortise/server/workflows';
import { Inbox } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { canEdit } from '../../accounts/standing.ts';
import { Button } from '../../controls/buttons.tsx';
import { Dialog } from '../../controls/dialog.tsx';
import { Placeholder } from '../../controls/placeholder.tsx';
import { Time } from '../../controls/time.tsx';
import { useText } from '../../preferences/preferences.ts';
import { useListText } from './text.ts';
import { useWorkflowsState } from './use-workflows.ts';
import type { Destination, Workflows } from './workflows.ts';

interface InboxDialogProps {
  workflows: Workflows;
  onView(destination: Destination): void;
  onClose(): void;
}

export function InboxDialog({ workflows, onView, onClose }: InboxDialogProps): ReactNode {
  const [text, common] = [useListText(), useText()];
  const { inbox, failure } = useWorkflowsState(workflows);
  // The oldest first, so that one that arrives does not move another under the pointer.
  const approvals = inbox?.approvals.toReversed() ?? [];
  return (
    <Dialog title={text.inbox.title} holdsInput onClose={onClose}>
      {(close) => (
        <div className="inbox">
          {failure && <Problem title={common.notLoaded} detail={failure} />}
          {approvals.length === 0 && <Placeholder icon={Inbox} {...text.inbox.none} />}
          {approvals.map((approval) => (
            <ApprovalCard key={approval.id} workflows={workflows} approval={approval}>
              <Button
                data-quiet
                onClick={() => {
                  close();
                  onView({ id: approval.workflowId, run: approval.runId });
                }}
              >
                {text.inbox.view}
              </Button>
            </ApprovalCard>
          ))}
        </div>
      )}
    </Dialog>
  );
}

export function ApprovalCard(props: { workflows: Workflows; approval: Approval; children?: ReactNode }): ReactNode {
  const { workflows, approval, children } = props;
  const [text, common] = [useListText(), useText()];
  const [comment, setComment] = useState('');
  const { busy, failure, run } = useAttempt();
  const decide = (approved: boolean): Promise<void> =>
    run(() => workflows.decide(approval.id, { approved, comment: comment || undefined }));
  return (
    <article className="approval">
      <header>
        <span className="truncated">
          {[approval.workflowName || text.untitled, approval.approver && text.inbox.approver(approval.approver)]
            .filter(Boolean)
            .join(' · ')}
        </span>
        <Time at={approval.askedAt} />
      </header>
      <p>{approval.message}</p>
      {canEdit() && (
        <input
          className="field"
          aria-label={text.inbox.comment}
          placeholder={text.inbox.comment}
          maxLength={2000}
          value={comment}
          onChange={(event) => setComment(event.target.value)}
        />
      )}
      {failure && <Problem title={common.notSaved} detail={failure} />}
      <div className="button-row">
        {children}
        <Button writes disabled={busy} onClick={() => decide(false)}>
          {text.inbox.reject}
        </Button>
        <Button writes tone="primary" disabled={busy} onClick={() => decide(true)}>
          {text.inbox.approve}
        </Button>
      </div>
    </article>
  );
}
