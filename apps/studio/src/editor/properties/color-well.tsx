import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { useEditorText } from '../phrases.ts';

/** Shows any CSS colour, and opens the system's picker. */
export function ColorWell({ value, onChange }: { value: string; onChange(color: string): void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const choose = useEffectEvent(() => input.current && onChange(input.current.value));
  // React's `onChange` fires all through a drag in the picker, and each would be an edit to undo.
  useEffect(() => input.current?.addEventListener('change', choose), []);
  useEffect(() => {
    if (input.current && /^#[\da-f]{6}$/i.test(value)) input.current.value = value;
  }, [value]);
  return (
    <span className="color-well" style={{ backgroundColor: value }}>
      <input ref={input} type="color" aria-label={useEditorText().pickColor} />
    </span>
  );
}
