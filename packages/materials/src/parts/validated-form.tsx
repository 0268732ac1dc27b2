import type { TableField } from '@mortise/pages';
import { type FormHTMLAttributes, type ReactNode, type SyntheticEvent, use, useState } from 'react';
import { placeRefusal } from './data/row-fields.tsx';
import { type Control, type FormState, FormStateContext, type FormValues, readForm } from './form-controls.ts';
import { CloseModalContext } from './modal.tsx';
import { Notice } from './notice.tsx';

interface ValidatedFormProps extends FormHTMLAttributes<HTMLFormElement> {
  submitLabel: string;
  resetLabel?: string;
  success?: string;
  disabled?: boolean;
  /** The fields of the table that the values go to. */
  stored?: TableField[];
  /** Gets valid values. They stay in the form if it resolves with false, or rejects with the reason to show. */
  onValues(values: FormValues): Promise<boolean>;
}

type Outcome = 'sending' | 'accepted' | { failure: string };

/** Checks its fields, sends them once, and shows how that went. In a dialog, it closes the dialog when it is done. */
export function ValidatedForm(props: ValidatedFormProps): ReactNode {
  const { submitLabel, resetLabel, success, disabled, stored = [], onValues, children, ...attributes } = props;
  const closeModal = use(CloseModalContext);
  const [state, setState] = useState<FormState>({ round: 0, refused: new Map() });
  const [outcome, setOutcome] = useState<Outcome>();
  const held = disabled || outcome === 'sending';

  function finish(result?: Outcome): void {
    setState(({ round }) => ({ round: round + 1, refused: new Map() }));
    setOutcome(closeModal ? undefined : result);
    closeModal?.(result && success);
  }

  async function submit(event: SyntheticEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const element = event.currentTarget;
    if (held || event.target !== element) return;
    setOutcome(undefined);
    if (!element.checkValidity()) return element.querySelector<Control>(':invalid')?.focus();
    const values = readForm(element);
    setOutcome('sending');
    try {
      if (await onValues(values)) finish('accepted');
      else setOutcome(undefined);
    } catch (error) {
      const onForm = stored.filter(({ name }) => name in values);
      const { refused, rest } = placeRefusal((error as Error).message, onForm);
      setState(({ round }) => ({ round, refused }));
      setOutcome(rest ? { failure: rest } : undefined);
      Array.from(element.querySelectorAll<Control>('[name]'))
        .find(({ name }) => refused.has(name))
        ?.focus();
    }
  }

  return (
    <form {...attributes} noValidate onSubmit={submit} onInput={() => outcome === 'accepted' && setOutcome(undefined)}>
      <FormStateContext value={state}>{children}</FormStateContext>
      {typeof outcome === 'object' && (
        <Notice tone="danger" role="alert">
          {outcome.failure}
        </Notice>
      )}
      <div className="m-form-actions">
        <button type="submit" className="m-button" aria-disabled={held}>
          {submitLabel}
        </button>
        {resetLabel && (
          <button type="button" className="m-button" data-variant="secondary" onClick={() => finish()}>
            {resetLabel}
          </button>
        )}
      </div>
      {outcome === 'accepted' && success && (
        <Notice tone="success" role="status">
          {success}
        </Notice>
      )}
    </form>
  );
}
