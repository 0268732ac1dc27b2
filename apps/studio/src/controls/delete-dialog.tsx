import { Problem, useAttempt } from '@mortise/chat';
import type { ReactNode } from 'react';
import { useText } from '../preferences/preferences.ts';
import { Button } from './buttons.tsx';
import { Dialog } from './dialog.tsx';

interface DeleteDialogProps {
  name: string;
  /** What will be lost. */
  detail: string;
  onDelete(): Promise<unknown>;
  onClose(): void;
}

export function DeleteDialog({ name, detail, onDelete, onClose }: DeleteDialogProps): ReactNode {
  const text = useText();
  const attempt = useAttempt();
  return (
    <Dialog look="narrow" title={text.confirmDelete(name)} onClose={onClose}>
      {(close) => (
        <div className="stack">
          <p className="secondary">{detail}</p>
          {attempt.failure && <Problem title={text.notDeleted} detail={attempt.failure} />}
          <div className="button-row">
            <Button onClick={close}>{text.cancel}</Button>
            <Button tone="danger" busy={attempt.busy} onClick={() => attempt.run(() => onDelete().then(close))}>
              {text.delete}
            </Button>
          </div>
        </div>
      )}
    </Dialog>
  );
}
