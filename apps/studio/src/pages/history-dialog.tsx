import type { Change } from '@mortise/agent';
import { ChangesView, Problem, useAttempt } from '@mortise/chat';
import type { Version } from '@mortise/pages';
import { Eye, History, Undo2 } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import { useAccountText } from '../accounts/text.ts';
import { Button } from '../controls/buttons.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Loading, Placeholder } from '../controls/placeholder.tsx';
import { Time } from '../controls/time.tsx';
import { useLoaded } from '../controls/use-loaded.ts';
import { useEditorText } from '../editor/phrases.ts';
import { useText } from '../preferences/preferences.ts';
import type { OpenPage } from './open-page.ts';
import { usePageState } from './use-page-state.ts';
import './history-dialog.css';

interface HistoryDialogProps {
  page: OpenPage;
  /** Shows the canvas, and on it the change if there is one. */
  onReveal(change?: Change): void;
  onClose(): void;
}

/** A page's versions, whoever made them. Each can be viewed, and a turn or a restore can be undone. */
export function HistoryDialog({ page, onReveal, onClose }: HistoryDialogProps): ReactNode {
  const { history: text, chatLabels: labels, notLoaded } = useText();
  const { byMember } = useAccountText();
  const { versions: phrases } = useEditorText();
  const { page: committed, undone } = usePageState(page);
  // Any commit may add to the history.
  const { value: versions, failure } = useLoaded(useCallback(() => page.history(), [page, committed]));
  const [undo, view] = [useAttempt(), useAttempt()];
  const authorOf = ({ kind, author: { name, member } }: Version): string => {
    if (kind !== 'turn') return member ? byMember[kind](member) : phrases[kind];
    return [member, name ? text.client(name) : 'Mortise'].filter(Boolean).join(' · ');
  };
  return (
    <Dialog title={text.title} onClose={onClose}>
      {(close) => {
        const reveal = (change?: Change): void => {
          close();
          onReveal(change);
        };
        return (
          <div className="history">
            {(failure ?? view.failure) && <Problem title={notLoaded} detail={failure ?? view.failure} />}
            {undo.failure && <Problem title={labels.notUndone} detail={undo.failure} />}
            {!versions && !failure && <Loading />}
            {versions?.length === 0 && <Placeholder icon={History} {...phrases.none} />}
            {versions?.map((version, index) => {
              const { revision, turn, at, changes, undone: isUndone } = version;
              const kept = undone[turn ?? '']?.kept ?? [];
              return (
                <article key={revision} className="mortise-card">
                  <header>
                    <span className="truncated">{authorOf(version)}</span>
                    <Time at={at} />
                    {isUndone && <span className="mortise-muted">{labels.undone}</span>}
                    {turn && !isUndone && (
                      <Button writes data-quiet disabled={undo.busy} onClick={() => undo.run(() => page.undo(turn))}>
                        <Undo2 />
                        {labels.undo}
                      </Button>
                    )}
                    {index === 0 ? (
                      <span className="history-current">{phrases.current}</span>
                    ) : (
                      <Button data-quiet onClick={() => view.run(() => page.viewVersion(version).then(() => reveal()))}>
                        <Eye />
                        {phrases.view}
                      </Button>
                    )}
                  </header>
                  <div data-undone={isUndone}>
                    <ChangesView changes={changes} onReveal={isUndone ? undefined : reveal} />
                  </div>
                  {kept.length > 0 && (
                    <div className="mortise-kept">
                      <p>{labels.kept}</p>
                      <ChangesView changes={kept} onReveal={reveal} />
                    </div>
                  )}
                </article>
              );
            })}
          </div>
        );
      }}
    </Dialog>
  );
}
