import { messageOf } from '@mortise/agent';
import { useEffect, useState } from 'react';

export interface Loaded<Value> {
  /** The last answer, which stays while the next is on its way. */
  value?: Value;
  failure?: string;
  reload(): void;
}

/** Loads something, and again whenever `load` changes. A late answer to an earlier question is dropped. */
export function useLoaded<Value>(load: () => Promise<Value>): Loaded<Value> {
  const [state, setState] = useState<Omit<Loaded<Value>, 'reload'>>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let current = true;
    load().then(
      (value) => current && setState({ value }),
      (error) => current && setState(({ value }) => ({ value, failure: messageOf(error) })),
    );
    return () => {
      current = false;
    };
  }, [load, round]);
  return { ...state, reload: () => setRound((last) => last + 1) };
}
