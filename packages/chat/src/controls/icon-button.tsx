import type { ComponentProps, ReactNode } from 'react';

export function IconButton({ label, ...props }: { label: string } & ComponentProps<'button'>): ReactNode {
  return <button type="button" className="mortise-icon-button" aria-label={label} title={label} {...props} />;
}
