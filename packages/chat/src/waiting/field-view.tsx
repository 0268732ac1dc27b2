import { type ReactNode, useId, useState } from 'react';
import { useLabels } from '../labels/labels-context.ts';
import type { Field } from './fields.ts';

const INPUT_TYPES = new Map([
  ['number', 'number'],
  ['integer', 'number'],
  ['email', 'email'],
  ['uri', 'url'],
  ['date', 'date'],
  ['date-time', 'datetime-local'],
]);

/** One field of a question's form. The browser checks it before the form is submitted. */
export function FieldView({ field }: { field: Field }): ReactNode {
  const id = useId();
  const { name, type, description, required } = field;
  const title = field.title ?? name;
  const hint = description && <small id={`${id}-hint`}>{description}</small>;
  const control = { id, name, 'aria-describedby': hint ? `${id}-hint` : undefined };
  if (type === 'array') {
    return (
      <fieldset className="mortise-field" aria-describedby={control['aria-describedby']}>
        <legend>{title}</legend>
        <Checkboxes field={field} />
        {hint}
      </fieldset>
    );
  }
  if (type === 'boolean') {
    return (
      <div className="mortise-field">
        <label>
          <input {...control} type="checkbox" defaultChecked={field.default === true} />
          {title}
        </label>
        {hint}
      </div>
    );
  }
  const entry = { ...control, required, defaultValue: initialText(field) };
  return (
    <div className="mortise-field" data-required={required}>
      <label htmlFor={id}>{title}</label>
      {field.choices ? (
        <select {...entry}>
          <option value="" />
          {field.choices.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...entry}
          type={INPUT_TYPES.get(field.format ?? type ?? '') ?? 'text'}
          step={type === 'integer' ? 1 : 'any'}
          min={field.minimum}
          max={field.maximum}
          minLength={field.minLength}
          maxLength={field.maxLength}
        />
      )}
      {hint}
    </div>
  );
}

function initialText({ default: value = '', format }: Field): string {
  const time = format === 'date-time' && new Date(String(value));
  if (!time || Number.isNaN(time.getTime())) return String(value);
  // The input takes local time with no zone.
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

function Checkboxes({ field }: { field: Field }): ReactNode {
  const labels = useLabels();
  const { name, choices = [], required, minItems = 0, maxItems = choices.length } = field;
  const [chosen, setChosen] = useState<unknown[]>(Array.isArray(field.default) ? field.default : []);
  const valid = (chosen.length === 0 && !required) || (chosen.length >= minItems && chosen.length <= maxItems);
  return choices.map(({ value, label }) => (
    <label key={value}>
      <input
        ref={(box) => box?.setCustomValidity(valid ? '' : labels.chooseBetween(minItems, maxItems))}
        type="checkbox"
        {...{ name, value }}
        checked={chosen.includes(value)}
        onChange={({ target }) =>
          setChosen(target.checked ? [...chosen, value] : chosen.filter((other) => other !== value))
        }
      />
      {label}
    </label>
  ));
}
