import type { ConnectionTest, Endpoint, ModelSetting, ModelStatus } from '@mortise/server/api';
import { useEffect, useState } from 'react';
import type { Api } from '../api/api.ts';

const POLL_MS = 700;

export interface ModelControl {
  status: ModelStatus;
  /** True from a start with no model until one is ready. */
  firstRun: boolean;
  save(setting: ModelSetting): Promise<void>;
  test(endpoint: Endpoint): Promise<ConnectionTest>;
}

export function useModel(api: Api, initial: ModelStatus): ModelControl {
  const [status, setStatus] = useState(initial);
  const [firstRun, setFirstRun] = useState(initial.state === 'unset');
  if (firstRun && status.state === 'ready') setFirstRun(false);

  useEffect(() => {
    if (status.state !== 'preparing') return undefined;
    let current = true;
    const timer = setTimeout(async () => {
      // A poll that fails leaves the status as it was, in a new object, so that another follows.
      const next = await api.readModel().catch(() => ({ ...status }));
      if (current) setStatus(next);
    }, POLL_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [api, status]);

  return {
    status,
    firstRun,
    save: async (setting: ModelSetting) => setStatus(await api.setModel(setting)),
    test: (endpoint: Endpoint) => api.testModel(endpoint),
  };
}
