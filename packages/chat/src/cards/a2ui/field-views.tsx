import type { NodeOf } from '@mortise/agent/cards';
import type { ChangeEvent, ReactNode } from 'react';
import { useCard } from './card-context.ts';
import { localMoment, pickedMoment, pickerOf, rangeOf } from './node-facts.ts';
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
  const { min, max, step, value } = rangeOf(node);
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

export function DateTimeView({ node }: { node: NodeOf<'DateTimeInput'> }): ReactNode {
  const { attributes, caption, problem, set } = useField(node);
  return (
    <>
      <label>
        {caption}
        <input
          type={pickerOf(node)}
          value={localMoment(node, node.value)}
          min={localMoment(node, node.min)}
          max={localMoment(node, node.max)}
          required={node.required}
          onChange={(event) => set(pickedMoment(node, event.target.value))}
          {...attributes}
        />
      </label>
      {problem}
    </>
  );
}
