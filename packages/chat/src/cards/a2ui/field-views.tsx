import { formatDate, type NodeOf, toDate } from '@mortise/agent/cards';
import type { ChangeEvent, ReactNode } from 'react';
import { useCard } from './card-context.ts';
import { useField } from './use-field.tsx';

const TEXT_TYPES = { shortText: 'text', number: 'number', obscured: 'password' };

export function TextFieldView({ node }: { node: NodeOf<'TextField'> }): ReactNode {
  const { attributes, caption, problem, set } = useField(node);
  const { value, placeholder, required, variant } = node;
  const onChange = (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void => set(event.target.value);
  const shared = { value, placeholder, required, onChange, ...attributes };
  return (
    <>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: either branch is one */}
      <label>
        {caption}
        {variant === 'longText' ? (
          <textarea rows={3} {...shared} />
        ) : (
          // A browser must not offer the host site's password to a field that a tool made.
          <input
            type={TEXT_TYPES[variant]}
            step={variant === 'number' ? 'any' : undefined}
            autoComplete={variant === 'obscured' ? 'new-password' : 'off'}
            {...shared}
          />
        )}
      </label>
      {problem}
    </>
  );
}

export function CheckBoxView({ node }: { node: NodeOf<'CheckBox'> }): ReactNode {
  const { attributes, problem, set } = useField(node);
  return (
    <>
      <label className="mortise-a2ui-option">
        <input
          type="checkbox"
          checked={node.value}
          required={node.required}
          onChange={(event) => set(event.target.checked)}
          {...attributes}
        />
        {node.label}
      </label>
      {problem}
    </>
  );
}

export function SliderView({ node }: { node: NodeOf<'Slider'> }): ReactNode {
  const { attributes, caption, problem, set } = useField(node);
  const { locale } = useCard();
  const { min = 0, max = 100, value = min, steps } = node;
  const isWhole = max - min > 1 && [min, max, value].every(Number.isInteger);
  const step = steps ? (max - min) / steps : isWhole ? 1 : (max - min) / 100;
  return (
    <>
      <label>
        {caption}
        {caption && <span aria-hidden="true">{value.toLocaleString(locale)}</span>}
        <input
          type="range"
          {...{ min, max, step, value }}
          onChange={(event) => set(event.target.valueAsNumber)}
          {...attributes}
        />
      </label>
      {problem}
    </>
  );
}

const PATTERNS = { date: 'yyyy-MM-dd', time: 'HH:mm', 'datetime-local': "yyyy-MM-dd'T'HH:mm" };

export function DateTimeView({ node }: { node: NodeOf<'DateTimeInput'> }): ReactNode {
  const { attributes, caption, problem, set } = useField(node);
  const type = node.enableTime ? (node.enableDate ? 'datetime-local' : 'time') : 'date';
  const local = (text: string): string => {
    const date = toDate(text);
    return date ? formatDate(date, PATTERNS[type], 'en') : '';
  };
  const onChange = ({ target: { value } }: ChangeEvent<HTMLInputElement>): void =>
    set(type === 'datetime-local' && value ? withOffset(value) : value);
  return (
    <>
      <label>
        {caption}
        <input
          type={type}
          value={local(node.value)}
          min={local(node.min)}
          max={local(node.max)}
          required={node.required}
          onChange={onChange}
          {...attributes}
        />
      </label>
      {problem}
    </>
  );
}

/** The model needs both the time that the person chose and where in the world that is. */
function withOffset(local: string): string {
  const minutes = -Math.trunc(new Date(local).getTimezoneOffset());
  const [hours, rest] = [Math.trunc(minutes / 60), minutes % 60].map((part) => String(Math.abs(part)).padStart(2, '0'));
  return `${local}:00${minutes < 0 ? '-' : '+'}${hours}:${rest}`;
}
