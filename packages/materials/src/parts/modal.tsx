import { X } from 'lucide-react';
import { createContext, type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { IconButton } from './icon-button.tsx';
import { usePhrases } from './phrases.ts';

/** Closes the dialog around a form. The form's message goes with it, as the form is no longer there to show it. */
export const CloseModalContext = createContext<((message?: string) => void) | undefined>(undefined);

interface ModalProps {
  open: boolean;
  title: ReactNode;
  onClose(message?: string): void;
  children: ReactNode;
}

/** The browser's own dialog, which keeps the focus inside, closes on Escape and gives the focus back. */
export function Modal({ open, title, onClose, children }: ModalProps): ReactNode {
  const id = useId();
  const phrases = usePhrases();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    if (!open || !element) return;
    element.showModal();
    return (): void => element.close();
  }, [open]);

  return (
    <dialog
      ref={dialog}
      className="m-modal m-surface"
      aria-labelledby={id}
      onClose={(event) => open && event.target === dialog.current && !dialog.current.open && onClose()}
    >
      <h2 id={id} className="m-title">
        {title}
      </h2>
      <div className="m-column">
        <CloseModalContext value={onClose}>{children}</CloseModalContext>
      </div>
      {/* Last, so that the focus starts on the first field. */}
      <IconButton icon={X} label={phrases.close} onClick={() => onClose()} />
    </dialog>
  );
}
