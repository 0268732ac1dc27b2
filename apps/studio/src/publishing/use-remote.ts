import { type Attempt, useAttempt } from '@mortise/chat';
import { useCallback } from 'react';
import type { Api } from '../api/api.ts';
import { useLoaded } from '../controls/use-loaded.ts';

export interface Remote<Value> extends Omit<Attempt, 'run'> {
  value?: Value;
  /** Makes a change, and then reads again whether or not it worked. */
  change(work: () => Promise<unknown>): Promise<void>;
}

/** What a route answers as a dialog opens. It is read again only after a change, so it holds still to be reviewed. */
export function useRemote<Value>(api: Api, route: string): Remote<Value> {
  const { value, failure, reload } = useLoaded(useCallback(() => api.json<Value>('GET', route), [api, route]));
  const attempt = useAttempt();
  return {
    value,
    failure: attempt.failure ?? failure,
    busy: attempt.busy || !value,
    change: (work) => attempt.run(() => work().finally(reload)),
  };
}
