import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { canEdit } from '../accounts/standing.ts';

interface BaseProps extends ComponentProps<'button'> {
  /** It changes something, so a viewer is not offered it. */
  writes?: boolean;
}

interface ButtonProps extends BaseProps {
  tone?: 'primary' | 'danger';
  /** Shows a spinner and takes no clicks. */
  busy?: boolean;
}

export function Button({ tone, busy, disabled, writes, children, ...rest }: ButtonProps): ReactNode {
  if (writes && !canEdit()) return null;
  return (
    <button type="button" className="mortise-button" data-tone={tone} disabled={busy || disabled} {...rest}>
      {busy && <Spinner />}
      {children}
    </button>
  );
}

interface IconButtonProps extends BaseProps {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, className = '', writes, ...rest }: IconButtonProps): ReactNode {
  if (writes && !canEdit()) return null;
  return (
    <button type="button" className={`mortise-icon-button ${className}`} aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="spinner" />;
}
