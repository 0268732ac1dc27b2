import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  tone?: 'primary' | 'danger';
  /** Shows a spinner and takes no clicks. */
  busy?: boolean;
}

export function Button({ tone, busy, disabled, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className="mortise-button" data-tone={tone} disabled={busy || disabled} {...rest}>
      {busy && <Spinner />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, className = '', ...rest }: IconButtonProps): ReactNode {
  return (
    <button type="button" className={`mortise-icon-button ${className}`} aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="spinner" />;
}
