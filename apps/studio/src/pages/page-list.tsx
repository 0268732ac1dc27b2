import { isComposing, Problem, useAttempt } from '@mortise/chat';
import type { PageSummary } from '@mortise/server/api';
import { FileText, Pencil, Plus, Trash2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { IconButton } from '../controls/buttons.tsx';
import { useText } from '../preferences/preferences.ts';
import { DeletePageDialog } from './delete-page-dialog.tsx';
import type { Workspace } from './workspace.ts';
import './page-list.css';

interface PageListProps {
  workspace: Workspace;
  pages: PageSummary[];
  openId: string | undefined;
  onOpened?(): void;
}

export function PageList({ workspace, pages, openId, onOpened }: PageListProps): ReactNode {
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
    <nav className="page-list" aria-label={text.pages.title}>
      <header>
        {text.pages.title}
        <IconButton icon={Plus} label={text.pages.create} disabled={attempt.busy} onClick={() => attempt.run(create)} />
      </header>
      {attempt.failure && <Problem title={text.notSaved} detail={attempt.failure} />}
      {pages.length === 0 && <p>{text.pages.none}</p>}
      <ul>
        {pages.map((page) => (
          <PageRow
            key={page.id}
            name={page.name}
            current={page.id === openId}
            onOpen={() => open(page.id)}
            onRename={(name) => attempt.run(() => workspace.rename(page.id, name))}
            onDelete={() => setDeleting(page)}
          />
        ))}
      </ul>
      {deleting && <DeletePageDialog workspace={workspace} page={deleting} onClose={() => setDeleting(undefined)} />}
    </nav>
  );
}

interface PageRowProps {
  name: string;
  current: boolean;
  onOpen(): void;
  onRename(name: string): void;
  onDelete(): void;
}

function PageRow({ name, current, onOpen, onRename, onDelete }: PageRowProps): ReactNode {
  const text = useText();
  const link = useRef<HTMLButtonElement>(null);
  const [renaming, setRenaming] = useState(false);
  const shownName = name || text.pages.untitled;

  const finish = (typed: string): void => {
    setRenaming(false);
    if (typed.trim() && typed.trim() !== name) onRename(typed.trim());
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    if (event.key === 'Escape') event.currentTarget.value = name;
    const field = event.currentTarget;
    flushSync(() => field.blur());
    link.current?.focus();
  };

  if (renaming) {
    return (
      <li>
        <input
          className="field"
          aria-label={text.pages.name}
          defaultValue={name}
          placeholder={shownName}
          maxLength={200}
          ref={selectText}
          onBlur={(event) => finish(event.target.value)}
          onKeyDown={onKeyDown}
        />
      </li>
    );
  }
  return (
    <li data-current={current}>
      <button
        ref={link}
        type="button"
        className="sidebar-row"
        title={shownName}
        aria-current={current ? 'page' : undefined}
        onClick={onOpen}
        onDoubleClick={() => setRenaming(true)}
      >
        <FileText />
        <span className="truncated">{shownName}</span>
      </button>
      <div className="page-actions">
        <IconButton icon={Pencil} label={text.pages.rename} onClick={() => setRenaming(true)} />
        <IconButton icon={Trash2} label={text.pages.delete} onClick={onDelete} />
      </div>
    </li>
  );
}

function selectText(field: HTMLInputElement | null): void {
  field?.focus();
  field?.select();
}
