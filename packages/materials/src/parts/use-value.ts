import { useState } from 'react';

/** A value that a person can change, and that follows the `value` prop whenever that changes. */
export function useValue<Value>(given: Value, onChange?: (value: Value) => unknown): [Value, (value: Value) => void] {
  const [state, setState] = useState({ given, value: given });
  if (!Object.is(state.given, given)) setState({ given, value: given });
  return [
    state.value,
    (value): void => {
      setState({ given, value });
      onChange?.(value);
    },
  ];
}
