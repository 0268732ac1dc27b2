import type { DataAnswers, DataBridge, DataRequest } from '@mortise/pages';
import { use, useEffect, useState } from 'react';
import { DataContext } from '../../renderer/data-context.ts';
import { usePhrases } from '../phrases.ts';

export interface Loaded<Answer> {
  /** The last answer about this table, kept while the next one loads so that nothing flickers. */
  answer?: Answer;
  error?: string;
  /** There is neither an answer nor an error yet. */
  loading: boolean;
  reload(): void;
}

export function useRequest(): DataBridge['request'] {
  const bridge = use(DataContext);
  const { noTables } = usePhrases();
  return (request) => bridge?.request(request) ?? Promise.reject(new Error(noTables));
}

/** Asks again when the request or its table changes, or `granted`: whatever else the node's grants follow from. */
export function useAnswer<Request extends DataRequest>(
  request: Request | undefined,
  granted?: unknown,
): Loaded<DataAnswers[Request['verb']]> {
  const bridge = use(DataContext);
  const send = useRequest();
  const [result, setResult] = useState<{ table: string; answer?: DataAnswers[Request['verb']]; error?: string }>();
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    if (!request) return;
    const { table } = request;
    let wanted = true;
    let asked = 0;
    let shown = 0;
    const load = async (): Promise<void> => {
      const turn = ++asked;
      const outcome = await send(request).then(
        (answer) => ({ answer }),
        (error: Error) => ({ error: error.message }),
      );
      if (!wanted || turn < shown) return;
      shown = turn;
      setResult({ table, ...outcome });
    };
    void load();
    const unsubscribe = bridge?.subscribe((changed) => changed === table && load());
    return (): void => {
      wanted = false;
      unsubscribe?.();
    };
  }, [bridge, attempt, JSON.stringify([request, granted])]);

  const current = request && result?.table === request.table ? result : undefined;
  return {
    answer: current?.answer,
    error: current?.error,
    loading: Boolean(request) && !current,
    reload: (): void => setAttempt((count) => count + 1),
  };
}
