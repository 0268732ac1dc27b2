import { Problem, useAttempt } from '@mortise/chat';
import type { PageSummary } from '@mortise/server/api';
import type { ReactNode } from 'react';
import { Button } from '../controls/buttons.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { useText } from '../preferences/preferences.ts';
import type { Workspace } from './workspace.ts';

interface DeletePageDialogProps {
  workspace: Workspace;
  page: PageSummary;
  onClose(): void;
}

export function DeletePageDialog({ workspace, page, onClose }: DeletePageDialogProps): ReactNode {
  const text = useText();
  const attempt = useAttempt();
  return (
    <Dialog look="narrow" title={text.pages.confirmDelete(page.name || text.pages.untitled)} onClose={onClose}>
      {(close) => (
        <div className="stack">
          <p className="secondary">{text.pages.deleteDetail}</p>
          {attempt.failure && <Problem title={text.pages.notDeleted} detail={attempt.failure} />}
          <div className="button-row">
            <Button onClick={close}>{text.cancel}</Button>
            <Button
              tone="danger"
              busy={attempt.busy}
              onClick={() => attempt.run(() => workspace.delete(page.id).then(close))}
            >
              {text.pages.delete}
            </Button>
          </div>
        </div>
      )}
    </Dialog>
  );
}
