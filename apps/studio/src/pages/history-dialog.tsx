import type { Change } from '@mortise/agent';
import { ChangesView, Problem, useAttempt } from '@mortise/chat';
import { History, Undo2 } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import { Button } from '../controls/buttons.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Loading, Placeholder } from '../controls/placeholder.tsx';
import { Time } from '../controls/time.tsx';
import { useLoaded } from '../controls/use-loaded.ts';
import { useText } from '../preferences/preferences.ts';
import type { OpenPage } from './open-page.ts';
import { usePageState } from './use-page-state.ts';
import './history-dialog.css';

interface HistoryDialogProps {
  page: OpenPage;
  onReveal(change: Change): void;
  onClose(): void;
}

/** All that agents did to a page, in any conversation or from outside, each turn with its undo. */
export function HistoryDialog({ page, onReveal, onClose }: HistoryDialogProps): ReactNode {
  const { history: text, chatLabels: labels, notLoaded } = useText();
  const { page: committed, undone } = usePageState(page);
  // Any commit may add to the history.
  const { value: turns, failure } = useLoaded(useCallback(() => page.history(), [page, committed]));
  const undo = useAttempt();
  return (
    <Dialog title={text.title} onClose={onClose}>
      {(close) => {
        const reveal = (change: Change): void => {
          close();
          onReveal(change);
        };
        return (
          <div className="history">
            {failure && <Problem title={notLoaded} detail={failure} />}
            {undo.failure && <Problem title={labels.notUndone} detail={undo.failure} />}
            {!turns && !failure && <Loading />}
            {turns?.length === 0 && <Placeholder icon={History} {...text.none} />}
            {turns?.map(({ id, client, at, changes, undone: isUndone }) => (
              <article key={id} className="mortise-card">
                <header>
                  <span className="truncated">{client ? text.client(client) : 'Mortise'}</span>
                  <Time at={at} />
                  {isUndone ? (
                    <span className="mortise-muted">{labels.undone}</span>
                  ) : (
                    <Button data-quiet disabled={undo.busy} onClick={() => undo.run(() => page.undo(id))}>
                      <Undo2 />
                      {labels.undo}
                    </Button>
                  )}
                </header>
                <div data-undone={isUndone}>
                  <ChangesView changes={changes} onReveal={isUndone ? undefined : reveal} />
                </div>
                {Boolean(undone[id]?.kept.length) && (
                  <div className="mortise-kept">
                    <p>{labels.kept}</p>
                    <ChangesView changes={undone[id]?.kept ?? []} onReveal={reveal} />
                  </div>
                )}
              </article>
            ))}
          </div>
        );
      }}
    </Dialog>
  );
}
