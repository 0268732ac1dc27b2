import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export const iconButtonCss = `
  .m-icon-button {
    display: inline-grid;
    flex: none;
    place-content: center;
    width: 28px;
    height: 28px;
    padding: 0;
    border: 0;
    border-radius: min(var(--m-radius), 8px);
    background: none;
    color: var(--m-muted);
    vertical-align: middle;
    cursor: pointer;
    &:hover { background: color-mix(in srgb, var(--m-text) 7%, transparent); color: var(--m-text); }
    &[aria-disabled='true'] { background: none; color: var(--m-muted); opacity: 0.4; cursor: default; }
    @media (pointer: coarse) { width: 36px; height: 36px; }
  }
`;

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  /** It stays focusable, so that reaching the last page by keyboard does not lose one's place. */
  disabled?: boolean;
  onClick(): void;
}

export function IconButton({ icon: Shape, label, disabled, onClick }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      className="m-icon-button"
      aria-label={label}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      <Shape size={15} aria-hidden />
    </button>
  );
}
