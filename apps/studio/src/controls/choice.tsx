import { type ReactNode, useId } from 'react';
import './choice.css';

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  /** A `symbol` is shown in place of its label. */
  options: { value: NoInfer<Value>; label: string; symbol?: ReactNode }[];
  onChange(value: NoInfer<Value>): void;
  look?: 'segments' | 'tiles';
}

/** One of a few. They are real radio buttons, so the arrow keys work. */
export function Choice<Value extends string>(props: ChoiceProps<Value>): ReactNode {
  const name = useId();
  return (
    <div className={`choice ${props.look ?? 'segments'}`} role="radiogroup" aria-label={props.label}>
      {props.options.map(({ value, label, symbol }) => (
        <label key={value} title={symbol ? label : undefined} data-symbol={symbol ? '' : undefined}>
          <input
            type="radio"
            name={name}
            aria-label={label}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {symbol ?? label}
        </label>
      ))}
    </div>
  );
}
