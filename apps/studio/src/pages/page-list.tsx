import { Problem, useAttempt } from '@mortise/chat';
import type { PageSummary } from '@mortise/server/api';
import { FileText, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import { DeleteDialog } from '../controls/delete-dialog.tsx';
import { ItemRow } from '../controls/item-row.tsx';
import { useText } from '../preferences/preferences.ts';
import type { Workspace } from './workspace.ts';

interface PageListProps {
  workspace: Workspace;
  pages: PageSummary[];
  openId: string | undefined;
  /** Something else is showing in place of the open page. */
  isCovered: boolean;
  onOpened?(): void;
}

export function PageList({ workspace, pages, openId, isCovered, onOpened }: PageListProps): ReactNode {
  const text = useText();
  const attempt = useAttempt();
  const [deleting, setDeleting] = useState<PageSummary>();
  const create = async (): Promise<void> => {
    await workspace.create();
    onOpened?.();
  };
  const open = (id: string): void => {
    if (id !== openId) workspace.open(id);
    onOpened?.();
  };
  return (
    <nav className="item-list" aria-label={text.pages.title}>
      <header>
        {text.pages.title}
        <IconButton icon={Plus} label={text.pages.create} disabled={attempt.busy} onClick={() => attempt.run(create)} />
      </header>
      {attempt.failure && <Problem title={text.notSaved} detail={attempt.failure} />}
      {pages.length === 0 && <p>{text.pages.none}</p>}
      <ul>
        {pages.map((page) => (
          <ItemRow
            icon={<FileText />}
            untitled={text.pages.untitled}
            nameLabel={text.pages.name}
            key={page.id}
            name={page.name}
            current={page.id === openId && !isCovered}
            onOpen={() => open(page.id)}
            onRename={(name) => attempt.run(() => workspace.rename(page.id, name))}
            onDelete={() => setDeleting(page)}
          />
        ))}
      </ul>
      {deleting && (
        <DeleteDialog
          name={deleting.name || text.pages.untitled}
          detail={text.pages.deleteDetail}
          onDelete={() => workspace.delete(deleting.id)}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </nav>
  );
}
