import { X } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import { useText } from '../preferences/preferences.ts';

interface SidePanelProps {
  label: string;
  heading: ReactNode;
  readOnly?: boolean;
  onClose?(): void;
  children: ReactNode;
}

/** Beside the canvas, or under it where there is little room. */
export function SidePanel({ label, heading, readOnly, onClose, children }: SidePanelProps): ReactNode {
  const text = useText();
  // In a text field, Escape takes back what was typed.
  const onKeyDown = ({ key, target }: KeyboardEvent): void => {
    if (key === 'Escape' && !(target instanceof HTMLTextAreaElement)) onClose?.();
  };
  const fields = (content: ReactNode): ReactNode => (readOnly ? <fieldset disabled>{content}</fieldset> : content);
  return (
    <section className="side-panel" aria-label={label} tabIndex={-1} onKeyDown={onKeyDown}>
      <header>
        {fields(heading)}
        {onClose && <IconButton icon={X} label={text.close} onClick={onClose} />}
      </header>
      {fields(<div>{children}</div>)}
    </section>
  );
}
