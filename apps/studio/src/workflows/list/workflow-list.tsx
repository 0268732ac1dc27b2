import { Problem, useAttempt } from '@mortise/chat';
import type { WorkflowSummary } from '@mortise/server/workflows';
import { Inbox, KeyRound, Plus, Workflow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '../../controls/buttons.tsx';
import { DeleteDialog } from '../../controls/delete-dialog.tsx';
import { ItemRow } from '../../controls/item-row.tsx';
import { useText } from '../../preferences/preferences.ts';
import { InboxDialog } from './inbox-dialog.tsx';
import { SecretsDialog } from './secrets-dialog.tsx';
import { useListText } from './text.ts';
import { useWorkflowsState } from './use-workflows.ts';
import type { Destination, Workflows } from './workflows.ts';
import './list.css';

/** The sidebar's Workflows section. */
export function WorkflowList({ workflows, onOpened }: { workflows: Workflows; onOpened(): void }): ReactNode {
  const [text, common] = [useListText(), useText()];
  const { list, inbox, open, failure } = useWorkflowsState(workflows);
  const attempt = useAttempt();
  const [dialog, setDialog] = useState<'inbox' | 'secrets' | WorkflowSummary>();
  const closeDialog = (): void => setDialog(undefined);
  const show = (destination: Destination): void => {
    workflows.open(destination);
    onOpened();
  };
  const create = (): Promise<void> => attempt.run(() => workflows.create().then(onOpened));
  const waiting = inbox?.approvals.length ?? 0;
  const activeMark = <span className="status-dot" data-status="completed" role="img" aria-label={text.active} />;
  return (
    <nav className="item-list workflow-list" aria-label={text.title}>
      <header>
        <span>{text.title}</span>
        <IconButton writes icon={KeyRound} label={text.secrets.title} onClick={() => setDialog('secrets')} />
        <IconButton writes icon={Plus} label={text.create} disabled={attempt.busy} onClick={create} />
      </header>
      {failure && !list && <Problem title={common.notLoaded} detail={failure} />}
      {attempt.failure && <Problem title={common.notSaved} detail={attempt.failure} />}
      {list?.length === 0 && <p>{text.none}</p>}
      <ul>
        {Boolean(list?.length) && (
          <li>
            <button type="button" className="sidebar-row" onClick={() => setDialog('inbox')}>
              <Inbox />
              {text.inbox.title}
              {waiting > 0 && <b className="count">{inbox?.next ? `${waiting}+` : waiting}</b>}
            </button>
          </li>
        )}
        {list?.map((workflow) => (
          <ItemRow
            key={workflow.id}
            icon={<Workflow />}
            name={workflow.name}
            untitled={text.untitled}
            nameLabel={text.name}
            note={workflow.activeRevision !== null && activeMark}
            current={workflow.id === open?.id}
            onOpen={() => show({ id: workflow.id })}
            onRename={(name) => attempt.run(() => workflows.rename(workflow.id, name))}
            onDelete={() => setDialog(workflow)}
          />
        ))}
      </ul>
      {dialog === 'inbox' && <InboxDialog workflows={workflows} onView={show} onClose={closeDialog} />}
      {dialog === 'secrets' && <SecretsDialog api={workflows.api} onClose={closeDialog} />}
      {typeof dialog === 'object' && (
        <DeleteDialog
          name={dialog.name || text.untitled}
          detail={text.deleteDetail}
          onDelete={() => workflows.delete(dialog.id)}
          onClose={closeDialog}
        />
      )}
    </nav>
  );
}
