import { useEffect, useState, useSyncExternalStore } from 'react';
import type { Api } from '../../api/api.ts';
import { Workflows, type WorkflowsState } from './workflows.ts';

const WATCH_MS = 3000;

/** It asks from time to time. A stream would take one of the six connections that a browser allows all its tabs. */
export function useWorkflows(api: Api): Workflows {
  const [workflows] = useState(() => new Workflows(api));
  useEffect(() => {
    void workflows.refresh();
    const timer = setInterval(() => document.hidden || workflows.refresh(), WATCH_MS);
    return () => clearInterval(timer);
  }, [workflows]);
  return workflows;
}

export function useWorkflowsState({ store }: Workflows): WorkflowsState {
  return useSyncExternalStore(store.subscribe, store.getSnapshot);
}
