import { Problem, useAttempt } from '@mortise/chat';
import type { ReactNode, SubmitEvent } from 'react';
import { Button } from '../controls/buttons.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { useText } from '../preferences/preferences.ts';

interface SettingFormProps {
  title: string;
  /** `field` answers what was typed under a name. */
  onSave(field: (name: string) => string): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

export function SettingForm({ title, onSave, onClose, children }: SettingFormProps): ReactNode {
  const text = useText();
  const attempt = useAttempt();
  const submit = (event: SubmitEvent<HTMLFormElement>, close: () => void): void => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    void attempt.run(() => onSave((name) => String(data.get(name) ?? '')).then(close));
  };
  return (
    <Dialog title={title} holdsInput onClose={onClose}>
      {(close) => (
        <form className="stack" onSubmit={(event) => submit(event, close)}>
          {children}
          {attempt.failure && <Problem title={text.notSaved} detail={attempt.failure} />}
          <div className="button-row">
            <Button onClick={close}>{text.cancel}</Button>
            <Button type="submit" tone="primary" busy={attempt.busy}>
              {text.model.save}
            </Button>
          </div>
        </form>
      )}
    </Dialog>
  );
}
