import { messageOf } from '@mortise/agent';
import { useState } from 'react';

export interface Attempt {
  busy: boolean;
  /** Why the last action failed. */
  failure?: string;
  run(action: () => unknown): Promise<void>;
}

/** Tracks an action that a button starts, so that its wait and its failure can be shown. */
export function useAttempt(): Attempt {
  const [state, setState] = useState<Omit<Attempt, 'run'>>({ busy: false });
  const run = async (action: () => unknown): Promise<void> => {
    setState({ busy: true });
    try {
      await action();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, failure: messageOf(error) });
    }
  };
  return { ...state, run };
}
