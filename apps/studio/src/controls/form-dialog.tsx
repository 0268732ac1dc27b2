import { Problem, useAttempt } from '@mortise/chat';
import type { ReactNode } from 'react';
import { useText } from '../preferences/preferences.ts';
import { Button } from './buttons.tsx';
import { Dialog } from './dialog.tsx';

interface FormDialogProps {
  title: string;
  look?: 'wide' | 'narrow';
  className?: string;
  /** The words on the button that submits. */
  confirm?: string;
  /** What to say if it fails, where that is not a failure to save. */
  failureTitle?: string;
  tone?: 'primary' | 'danger';
  disabled?: boolean;
  /** Another button, at the start of the row. `attempt` runs its work as the form's own is run. */
  extra?(attempt: (work: () => Promise<unknown>) => void): ReactNode;
  /** The dialog closes once this resolves, unless with `false`. */
  onSubmit(values: Record<string, string>): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

export function FormDialog(props: FormDialogProps): ReactNode {
  const {
    title,
    look,
    className = '',
    confirm,
    failureTitle,
    tone = 'primary',
    disabled,
    extra,
    onSubmit,
    onClose,
    children,
  } = props;
  const text = useText();
  const { busy, failure, run } = useAttempt();
  return (
    <Dialog title={title} look={look} holdsInput onClose={onClose}>
      {(close) => {
        const attempt = (work: () => Promise<unknown>): unknown => run(async () => (await work()) === false || close());
        return (
          <form
            className={`stack ${className}`}
            onSubmit={(event) => {
              event.preventDefault();
              const values = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
              attempt(() => onSubmit(values));
            }}
          >
            {children}
            {failure && <Problem title={failureTitle ?? text.notSaved} detail={failure} />}
            <div className="button-row">
              {extra?.(attempt)}
              <Button onClick={close}>{text.cancel}</Button>
              <Button type="submit" tone={tone} busy={busy} disabled={disabled}>
                {confirm ?? text.model.save}
              </Button>
            </div>
          </form>
        );
      }}
    </Dialog>
  );
}
