import { Problem } from '@mortise/chat';
import { type LucideIcon, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/buttons.tsx';
import { Loading, Placeholder } from '../controls/placeholder.tsx';
import { useText } from '../preferences/preferences.ts';

interface SettingListProps {
  icon: LucideIcon;
  labels: { add: string; none: { title: string; detail: string } };
  /** Absent while they load. */
  rows: ReactNode[] | undefined;
  failure?: string;
  problems?: string[];
  /** Where on disk they are kept. */
  location?: string;
  onAdd?(): void;
}

export function SettingList({
  icon,
  labels,
  rows,
  failure,
  problems = [],
  location,
  onAdd,
}: SettingListProps): ReactNode {
  const text = useText();
  return (
    <>
      {failure && <Problem title={text.notLoaded} detail={failure} />}
      {!rows && !failure && <Loading />}
      {rows?.length === 0 && <Placeholder icon={icon} {...labels.none} />}
      {Boolean(rows?.length) && <ul className="settings">{rows}</ul>}
      {problems.length > 0 && <Problem title={text.settings.problems} detail={problems.join('\n')} />}
      <div className="settings-footer">
        <span className="truncated" title={location}>
          {location}
        </span>
        {onAdd && (
          <Button onClick={onAdd}>
            <Plus />
            {labels.add}
          </Button>
        )}
      </div>
    </>
  );
}
