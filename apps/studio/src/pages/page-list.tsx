import { Problem, useAttempt } from '@mortise/chat';
import type { PageSummary } from '@mortise/server/api';
import { FileText, FileUp, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import { DeleteDialog } from '../controls/delete-dialog.tsx';
import { ItemRow } from '../controls/item-row.tsx';
import { ImportPageDialog } from '../page-files/import-page-dialog.tsx';
import { usePageFileText } from '../page-files/text.ts';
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
  const [isImporting, setIsImporting] = useState(false);
  const fileText = usePageFileText();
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
        <IconButton writes icon={FileUp} label={fileText.import} onClick={() => setIsImporting(true)} />
        <IconButton
          writes
          icon={Plus}
          label={text.pages.create}
          disabled={attempt.busy}
          onClick={() => attempt.run(create)}
        />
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
      {isImporting && (
        <ImportPageDialog
          onImport={(file, materials) => workspace.import(file, materials).then(onOpened)}
          onClose={() => setIsImporting(false)}
        />
      )}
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
