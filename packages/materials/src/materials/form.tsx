import { CircleCheck } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, use, useState } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { type Control, readForm, SubmissionsContext, SubmitListenerContext } from '../parts/form-controls.ts';
import { usePhrases } from '../parts/phrases.ts';

export const form = defineMaterial({
  name: 'Form',
  description: 'Card of Fields with its own submit button',
  props: {
    submitLabel: { type: 'string' },
    success: { type: 'string', hint: 'message' },
    onSubmit: { type: 'function', hint: 'gets values by name' },
  },
  children: 'nodes',
  Component({ root, submitLabel, success, onSubmit, children }): ReactNode {
    const listener = use(SubmitListenerContext);
    const phrases = usePhrases();
    const [submissions, setSubmissions] = useState(0);
    const [accepted, setAccepted] = useState(false);
    // A page that handles the values itself shows its own result.
    const message = success ?? (onSubmit ? undefined : phrases.submitted);

    async function submit(event: SyntheticEvent<HTMLFormElement>): Promise<void> {
      event.preventDefault();
      setAccepted(false);
      const element = event.currentTarget;
      if (!element.checkValidity()) return element.querySelector<Control>(':invalid')?.focus();
      const values = readForm(element);
      if ((await onSubmit?.({ ...values })) === false) return;
      listener?.(values);
      setAccepted(true);
      setSubmissions((count) => count + 1);
    }

    return (
      <form
        {...root}
        className={`${root.className} m-surface`}
        noValidate
        onSubmit={submit}
        onInput={() => setAccepted(false)}
      >
        <SubmissionsContext value={submissions}>{children}</SubmissionsContext>
        <button type="submit" className="m-button m-form-submit">
          {submitLabel || phrases.submit}
        </button>
        {accepted && message && (
          <p role="status" className="m-form-success">
            <CircleCheck size={18} aria-hidden />
            {message}
          </p>
        )}
      </form>
    );
  },
  css: `
    .m-form {
      display: flex;
      flex-wrap: wrap;
      align-content: start;
      align-self: var(--m-align);
      gap: 18px 16px;
      width: 100%;
      max-width: 560px;
      padding: clamp(22px, 4cqi, 32px);
    }
    .m-section > .m-card:has(> .m-form) { align-self: var(--m-align); width: 100%; max-width: 560px; }
    .m-page > [data-align='center'] + .m-form { margin-inline: auto; }
    /* A page that is only a form and its headings is one narrow column. */
    .m-page:has(> .m-form):not(:has(> :is(.m-band, .m-grid))) {
      padding-inline: max(20px, 50cqi - 280px);
      > h1.m-heading { font-size: clamp(28px, 4cqi, 36px); }
      > .m-heading + .m-text { margin-top: -6px; }
    }
    .m-form > * { flex: 1 1 100%; }
    .m-form > [data-half] { flex-basis: max(40%, 180px); }
    .m-form > .m-badge { flex: none; }
    .m-form-submit { margin-top: 6px; }
    /* A Button with no action of its own submits the form, and then a second one would be clutter. */
    .m-form:has([data-component='Button'][type='submit']) > .m-form-submit { display: none; }
    .m-surface .m-form { max-width: none; padding: 0; border: 0; background: none; box-shadow: none; }
    .m-form-success {
      display: flex;
      gap: 10px;
      padding: 10px 14px;
      border-radius: var(--m-radius);
      background: color-mix(in srgb, currentColor 9%, transparent);
      color: var(--m-success);
      font-size: 15px;
    }
    .m-form-success svg { height: 1lh; }
  `,
});
