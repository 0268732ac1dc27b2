import { X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { useText } from '../preferences/preferences.ts';
import { IconButton } from './buttons.tsx';
import './dialog.css';

interface DialogProps {
  title: string;
  look?: 'wide' | 'narrow' | 'drawer';
  /** A stray click outside must not throw away what was typed. */
  holdsInput?: boolean;
  onClose(): void;
  /** `close` gives the focus back to where it was, and then calls `onClose`. */
  children(close: () => void): ReactNode;
}

/** A modal that is open for as long as it is mounted. */
export function Dialog({ title, look = 'wide', holdsInput, onClose, children }: DialogProps): ReactNode {
  const text = useText();
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      className={`dialog ${look}`}
      closedby={holdsInput ? 'closerequest' : 'any'}
      aria-labelledby={titleId}
      // React passes the event of a dialog within this one up to here.
      onClose={(event) => event.target === dialog.current && onClose()}
    >
      <h2 id={titleId}>{title}</h2>
      {children(close)}
      <IconButton className="dialog-close" icon={X} label={text.close} onClick={close} />
    </dialog>
  );
}
