import { ChevronDown } from 'lucide-react';
import {
  type CSSProperties,
  type ReactNode,
  type SyntheticEvent,
  use,
  useEffect,
  useId,
  useRef,
  useState,
} from 'react';
import type { PropDefinitions, RootAttributes, ValuesOf } from '../definition/define-material.ts';
import { type Control, describeFault, FormStateContext, readControl } from './form-controls.ts';
import { usePhrases } from './phrases.ts';

const phonePattern = String.raw`\+?[\d\s\(\)\.\-]{5,}`;
const textTypes = ['text', 'email', 'tel', 'url', 'password', 'textarea'] as const;
const otherTypes = [
  'number',
  'date',
  'time',
  'select',
  'multiselect',
  'radio',
  'checkbox',
  'switch',
  'slider',
] as const;

export const fieldProps = {
  label: { type: 'string', required: true },
  name: { type: 'string' },
  type: { type: { oneOf: [...textTypes, ...otherTypes] } },
  options: { type: { listOf: 'string' } },
  notes: { type: { listOf: 'string' }, hint: 'per option' },
  placeholder: { type: 'string' },
  hint: { type: 'string' },
  required: { type: 'boolean' },
  min: { type: 'number' },
  max: { type: 'number' },
  half: { type: 'boolean', hint: 'width' },
  value: { type: 'any' },
  onChange: { type: 'function', hint: 'gets the value' },
} as const satisfies PropDefinitions;

type LabelledInputProps = Partial<ValuesOf<typeof fieldProps>> & { root?: RootAttributes };

/** A label, a control of any type, and what is wrong with its value. For text, `min` and `max` bound the length. */
export function LabelledInput(props: LabelledInputProps): ReactNode {
  const { root, label, type = 'text', options, notes, placeholder, hint, required, min, max, value, onChange } = props;
  const id = useId();
  const name = props.name ?? label ?? id;
  const phrases = usePhrases();
  const { round, refused } = use(FormStateContext);
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [entered, setEntered] = useState(value);
  const [fault, setFault] = useState<string>();
  // A submission puts the field back to its given value. A list that code computes is a new one on every drawing.
  useEffect(() => setEntered(value), [Array.isArray(value) ? value.join('\n') : value, round]);
  useEffect(() => setFault(refused.get(name)), [refused, name]);

  const text = String(entered ?? '');
  const picked = [entered ?? []].flat().map(String);
  const choices = [...new Set(options)];

  // `minlength` is checked only for text that was typed, and `maxlength` silently cuts what is pasted.
  function lengthFault(content: string): string {
    const { length } = Array.from(content);
    if (length === 0 || !textTypes.some((textType) => textType === type)) return '';
    if (min !== undefined && length < min) return phrases.tooShort(min);
    return max !== undefined && length > max ? phrases.tooLong(max) : '';
  }
  useEffect(() => input.current?.setCustomValidity(lengthFault(text)));

  const check = (event: SyntheticEvent<Control>): void => setFault(describeFault(event.currentTarget, phrases));
  const control = {
    name,
    required,
    'aria-invalid': fault !== undefined,
    'aria-describedby': [fault && `${id}-fault`, hint && `${id}-hint`].filter(Boolean).join(' ') || undefined,
    onInvalid: check,
    // An empty field is faulted only on submission, so that tabbing through a form does not scold.
    onBlur: text && !refused.has(name) ? check : undefined,
    onChange(event: SyntheticEvent<Control>): void {
      const next = readControl(event.currentTarget);
      setEntered(next);
      event.currentTarget.setCustomValidity(lengthFault(event.currentTarget.value));
      if (fault) check(event);
      onChange?.(next);
    },
  };
  const typed = { ...control, id, className: 'm-control', value: text };

  function renderControl(): ReactNode {
    switch (type) {
      case 'textarea':
        return <textarea {...typed} ref={input} placeholder={placeholder} rows={4} />;
      case 'checkbox':
        return <input {...control} id={id} type="checkbox" checked={Boolean(entered)} />;
      case 'switch':
        return (
          <input
            {...control}
            id={id}
            type="checkbox"
            role="switch"
            aria-checked={Boolean(entered)}
            checked={Boolean(entered)}
          />
        );
      case 'slider': {
        const [low, high] = [min ?? 0, max ?? 100];
        const position = text || low;
        const filled = { '--m-filled': `${((Number(position) - low) / (high - low)) * 100}%` } as CSSProperties;
        return (
          <div className="m-slider">
            <input
              {...control}
              id={id}
              type="range"
              min={min}
              max={max}
              value={position}
              step={high - low > 1 ? 1 : 0.01}
              style={filled}
            />
            <span aria-hidden>{position}</span>
          </div>
        );
      }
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
      case 'multiselect':
        return (
          <fieldset
            className="m-choices"
            role={type === 'radio' ? 'radiogroup' : undefined}
            aria-labelledby={`${id}-label`}
          >
            {choices.map((choice, index) => (
              <label key={choice}>
                <input
                  {...control}
                  type={type === 'radio' ? 'radio' : 'checkbox'}
                  required={required && (type === 'radio' || picked.length === 0)}
                  value={choice}
                  checked={picked.includes(choice)}
                />
                <span>
                  {choice} {notes?.[index] && <small>{notes[index]}</small>}
                </span>
              </label>
            ))}
          </fieldset>
        );
      case 'number':
        return <input {...typed} type="number" placeholder={placeholder} min={min} max={max} step="any" />;
      default: {
        const pattern = type === 'tel' ? phonePattern : undefined;
        return <input {...typed} ref={input} type={type} placeholder={placeholder} pattern={pattern} />;
      }
    }
  }

  return (
    <div className="m-field" {...root} data-type={type} data-half={props.half || undefined}>
      <label id={`${id}-label`} htmlFor={id}>
        {label}
        {required && <span aria-hidden> *</span>}
      </label>
      {renderControl()}
      {hint && <p id={`${id}-hint`}>{hint}</p>}
      {fault && (
        <p id={`${id}-fault`} role="alert">
          {fault}
        </p>
      )}
    </div>
  );
}
