import type { Change } from '@mortise/agent';
import type { Author } from '@mortise/agent/documents';
import { ChangesView, Problem, useAttempt } from '@mortise/chat';
import { History, Undo2 } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { Button } from '../controls/buttons.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Loading, Placeholder } from '../controls/placeholder.tsx';
import { Time } from '../controls/time.tsx';
import { useLoaded } from '../controls/use-loaded.ts';
import { useText } from '../preferences/preferences.ts';
import type { Tables } from './tables.ts';
import { useDataText } from './text.ts';
import { useTablesState } from './use-tables.ts';

/** The latest changes to tables, by people, pages and agents, each with its undo. */
export function DataHistory({ tables, onClose }: { tables: Tables; onClose(): void }): ReactNode {
  const [{ history: text, partlyUndone }, { chatLabels: labels, notLoaded }] = [useDataText(), useText()];
  const { list } = useTablesState(tables);
  const { value: turns, failure } = useLoaded(useCallback(() => tables.history(), [tables, list]));
  const [kept, setKept] = useState<Record<string, Change[]>>({});
  const undo = useAttempt();
  const nameOf = ({ kind, name, member }: Author): string =>
    [member, kind === 'agent' ? (name ?? 'Mortise') : name && text.page(name)].filter(Boolean).join(' · ') ||
    text.person;
  const revert = async (turn: string): Promise<void> =>
    setKept({ ...kept, [turn]: (await tables.undoTurn(turn)).kept });
  return (
    <Dialog title={text.title} onClose={onClose}>
      {() => (
        <div className="history">
          {failure && <Problem title={notLoaded} detail={failure} />}
          {undo.failure && <Problem title={labels.notUndone} detail={undo.failure} />}
          {!turns && !failure && <Loading />}
          {turns?.length === 0 && <Placeholder icon={History} {...text.none} />}
          {turns?.map(({ turn, author, at, changes, undone }) => (
            <article key={turn} className="mortise-card">
              <header>
                <span className="truncated">{nameOf(author)}</span>
                <Time at={at} />
                <Button writes data-quiet disabled={undone || undo.busy} onClick={() => undo.run(() => revert(turn))}>
                  {!undone && <Undo2 />}
                  {undone ? labels.undone : labels.undo}
                </Button>
              </header>
              <div data-undone={undone}>
                <ChangesView changes={changes} />
              </div>
              {Boolean(kept[turn]?.length) && <p className="mortise-kept">{partlyUndone}</p>}
            </article>
          ))}
        </div>
      )}
    </Dialog>
  );
}
