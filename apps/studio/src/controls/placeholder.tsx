import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useText } from '../preferences/preferences.ts';
import { Spinner } from './buttons.tsx';

interface PlaceholderProps {
  icon: LucideIcon;
  title: string;
  detail: string;
  children?: ReactNode;
}

/** Stands in the middle of an area that has nothing to show, and says why. */
export function Placeholder({ icon: Icon, title, detail, children }: PlaceholderProps): ReactNode {
  return (
    <div className="placeholder">
      <div className="placeholder-icon">
        <Icon />
      </div>
      <h2>{title}</h2>
      <p>{detail}</p>
      {children}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="placeholder delayed" role="status" aria-label={useText().loading}>
      <Spinner />
    </div>
  );
}
