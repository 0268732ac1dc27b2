import { Problem, useAttempt } from '@mortise/chat';
import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import { DeleteDialog } from '../controls/delete-dialog.tsx';
import { useText } from '../preferences/preferences.ts';

interface SettingRowProps {
  name: string;
  /** One or two lines under the name. */
  summary: ReactNode;
  enabled: boolean;
  /** Each is absent if it cannot be done from here. */
  onEnable?(enabled: boolean): Promise<unknown>;
  onEdit?(): unknown;
  onDelete?(): Promise<unknown>;
  deleteDetail: string;
  children?: ReactNode;
}

/** A server or a skill. */
export function SettingRow(props: SettingRowProps): ReactNode {
  const { name, summary, enabled, onEnable, onEdit, onDelete, deleteDetail, children } = props;
  const text = useText();
  const attempt = useAttempt();
  const [deleting, setDeleting] = useState(false);
  return (
    <li className="setting" aria-label={name}>
      <header>
        <div>
          <strong>{name}</strong>
          <p>{summary}</p>
        </div>
        {onEdit && <IconButton icon={Pencil} label={text.settings.edit} onClick={() => attempt.run(onEdit)} />}
        {onDelete && <IconButton icon={Trash2} label={text.delete} onClick={() => setDeleting(true)} />}
        <button
          type="button"
          role="switch"
          className="switch"
          aria-label={text.settings.enabled}
          aria-checked={enabled}
          title={onEnable ? text.settings.enabled : text.settings.elsewhere}
          disabled={!onEnable}
          onClick={() => attempt.run(() => onEnable?.(!enabled))}
        />
      </header>
      {attempt.failure && <Problem title={text.notSaved} detail={attempt.failure} />}
      {children}
      {deleting && onDelete && (
        <DeleteDialog name={name} detail={deleteDetail} onDelete={onDelete} onClose={() => setDeleting(false)} />
      )}
    </li>
  );
}
