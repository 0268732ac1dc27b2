import { ChevronDown } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, use, useEffect, useId, useState } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { type Control, describeFault, readControl, SubmissionsContext } from '../parts/form-controls.ts';
import { usePhrases } from '../parts/phrases.ts';

const phonePattern = String.raw`\+?[\d\s\(\)\.\-]{5,}`;

export const field = defineMaterial({
  name: 'Field',
  description: 'Labelled input',
  props: {
    label: { type: 'string', required: true },
    name: { type: 'string' },
    type: {
      type: {
        oneOf: [
          'text',
          'email',
          'tel',
          'url',
          'password',
          'number',
          'date',
          'time',
          'textarea',
          'select',
          'radio',
          'checkbox',
        ],
      },
      default: 'text',
    },
    options: { type: { listOf: 'string' } },
    placeholder: { type: 'string' },
    required: { type: 'boolean' },
    min: { type: 'number' },
    max: { type: 'number' },
    half: { type: 'boolean', hint: 'width' },
    value: { type: 'any' },
    onChange: { type: 'function', hint: 'gets the value' },
  },
  children: 'none',
  Component({ root, label, name, type, options, placeholder, required, min, max, half, value, onChange }): ReactNode {
    const id = useId();
    const phrases = usePhrases();
    const submissions = use(SubmissionsContext);
    const [entered, setEntered] = useState(value);
    const [fault, setFault] = useState<string>();
    // A submission puts the field back to its given value.
    useEffect(() => setEntered(value), [value, submissions]);

    const text = String(entered ?? '');
    const choices = [...new Set(options)];
    const check = (event: SyntheticEvent<Control>): void => setFault(describeFault(event.currentTarget, phrases));
    const control = {
      name: name ?? label ?? id,
      required,
      'aria-invalid': fault !== undefined,
      'aria-describedby': fault && `${id}-fault`,
      onInvalid: check,
      // An empty field is faulted only on submission, so that tabbing through a form does not scold.
      onBlur: text ? check : undefined,
      onChange(event: SyntheticEvent<Control>): void {
        const next = readControl(event.currentTarget);
        setEntered(next);
        if (fault) check(event);
        onChange?.(next);
      },
    };
    const typed = { ...control, id, className: 'm-control', value: text };

    function renderControl(): ReactNode {
      switch (type) {
        case 'textarea':
          return <textarea {...typed} placeholder={placeholder} rows={4} />;
        case 'checkbox':
          return <input {...control} id={id} type="checkbox" checked={Boolean(entered)} />;
        case 'select':
          return (
            <div className="m-select">
              <select {...typed}>
                <option value="">{placeholder ?? phrases.choose}</option>
                {choices.map((choice) => (
                  <option key={choice} value={choice}>
                    {choice}
                  </option>
                ))}
              </select>
              <ChevronDown size={16} aria-hidden />
            </div>
          );
        case 'radio':
          return (
            <div role="radiogroup" aria-labelledby={`${id}-label`}>
              {choices.map((choice) => (
                <label key={choice}>
                  <input {...control} type="radio" value={choice} checked={text === choice} />
                  {choice}
                </label>
              ))}
            </div>
          );
        case 'number':
          return <input {...typed} type="number" placeholder={placeholder} min={min} max={max} step="any" />;
        default:
          return (
            <input
              {...typed}
              type={type}
              placeholder={placeholder}
              pattern={type === 'tel' ? phonePattern : undefined}
            />
          );
      }
    }

    return (
      <div {...root} data-type={type} data-half={half || undefined}>
        <label id={`${id}-label`} htmlFor={id}>
          {label}
          {required && <span aria-hidden> *</span>}
        </label>
        {renderControl()}
        {fault && (
          <p id={`${id}-fault`} role="alert">
            {fault}
          </p>
        )}
      </div>
    );
  },
  css: `
    .m-field { display: grid; align-content: start; gap: 6px; width: 100%; font-size: 15px; text-align: start; }
    :is(.m-page, .m-section) > .m-field { max-width: 560px; align-self: var(--m-align); }
    .m-row > .m-field { flex: 1 1 200px; }
    .m-field > label { font-size: 14px; font-weight: 550; }
    .m-field > label span { color: var(--m-muted); font-weight: 400; }
    .m-field > p { grid-column: 1 / -1; color: var(--m-danger); font-size: 13.5px; line-height: 1.4; }
    .m-control {
      width: 100%;
      height: 42px;
      padding: 8px 13px;
      border: 1px solid var(--m-border-strong);
      border-radius: min(var(--m-radius), 14px);
      background: light-dark(#fff, #0f1014);
      color: light-dark(#14151a, #f3f4f6);
      font: inherit;
      transition: border-color 0.15s, box-shadow 0.15s;
    }
    .m-control::placeholder, .m-control:is([type='date'], [type='time'])[value='']:not(:focus),
    select.m-control:has([value='']:checked), .m-select svg { color: light-dark(#70757f, #868b98); }
    .m-control:focus { border-color: var(--m-ink); outline: 3px solid color-mix(in srgb, var(--m-ink) 20%, transparent); outline-offset: 0; }
    .m-control[aria-invalid='true'] { --m-ink: var(--m-danger); border-color: var(--m-danger); }
    textarea.m-control { height: auto; min-height: 42px; resize: vertical; }
    .m-select { display: grid; align-items: center; }
    .m-select > * { grid-area: 1 / 1; }
    .m-select select { appearance: none; padding-block: 0; padding-inline-end: 36px; }
    .m-select svg { justify-self: end; margin-inline-end: 13px; pointer-events: none; }
    .m-field :is([type='radio'], [type='checkbox']) {
      appearance: none;
      display: grid;
      flex: none;
      place-content: center;
      width: 18px;
      height: 18px;
      margin-block: calc((1lh - 18px) / 2);
      border: 1px solid color-mix(in srgb, var(--m-text) 45%, transparent);
      border-radius: min(var(--m-radius), 5px);
      color: var(--m-on-accent);
      font: inherit;
      cursor: pointer;
      &[aria-invalid='true'] { border-color: var(--m-danger); }
      &:checked { border-color: var(--m-accent); background: var(--m-accent); }
      &[type='radio'] { border-radius: 50%; }
      /* Borders, because forced colours remove backgrounds. */
      &[type='radio']:checked::before { content: ''; border: 3px solid; border-radius: 50%; }
      &[type='checkbox']:checked::before { content: ''; width: 6px; height: 10px; margin-top: -2px; border: solid; border-width: 0 2px 2px 0; rotate: 45deg; }
    }
    .m-field [role='radiogroup'] { display: flex; flex-wrap: wrap; gap: 6px 22px; }
    .m-field [role='radiogroup'] label { display: flex; gap: 8px; }
    .m-field[data-type='checkbox'] { grid-template-columns: auto 1fr; gap: 4px 10px; }
    .m-field[data-type='checkbox'] > input { order: -1; }
    .m-field[data-type='checkbox'] > label { font: inherit; }
    /* iOS zooms in on a focused control whose text is under 16px. */
    @media (pointer: coarse) { .m-control { font-size: 16px; } }
  `,
});
