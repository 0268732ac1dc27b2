import { isComposing } from '@mortise/chat';
import { Pencil, Trash2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { canEdit } from '../accounts/standing.ts';
import { useText } from '../preferences/preferences.ts';
import { IconButton } from './buttons.tsx';
import './item-list.css';

interface ItemRowProps {
  icon: ReactNode;
  name: string;
  /** Shown while the name is empty. */
  untitled?: string;
  nameLabel: string;
  note?: ReactNode;
  current: boolean;
  onOpen(): void;
  onRename(name: string): void;
  onDelete(): void;
}

/** A row of an `.item-list`: something to open, rename in place or delete. */
export function ItemRow(props: ItemRowProps): ReactNode {
  const { icon, name, untitled, nameLabel, note, current, onOpen, onRename, onDelete } = props;
  const text = useText();
  const link = useRef<HTMLButtonElement>(null);
  const [renaming, setRenaming] = useState(false);
  const shownName = name || untitled;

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
          aria-label={nameLabel}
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
        onDoubleClick={() => setRenaming(canEdit())}
      >
        {icon}
        <span className="truncated">{shownName}</span>
        {note && <small>{note}</small>}
      </button>
      <div className="item-actions">
        <IconButton writes icon={Pencil} label={text.rename} onClick={() => setRenaming(true)} />
        <IconButton writes icon={Trash2} label={text.delete} onClick={onDelete} />
      </div>
    </li>
  );
}

function selectText(field: HTMLInputElement | null): void {
  field?.focus();
  field?.select();
}
