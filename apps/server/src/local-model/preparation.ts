import { homedir } from 'node:os';
import path from 'node:path';
import { AgentError } from '@mortise/agent';

/** For `download`, `done` and `total` count bytes. The other steps are short, and only announce themselves. */
export interface LocalModelProgress {
  step: 'engine' | 'download' | 'load';
  done?: number;
  total?: number;
}

export interface LocalModelOptions {
  onProgress?(progress: LocalModelProgress): void;
  /** Stops the preparation. It has no hold on a model that is already open. */
  signal?: AbortSignal;
}

/** A place in the user's cache folder. Everything there can be deleted, and is made again when needed. */
export function cachePath(...names: string[]): string {
  return path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache'), 'mortise', ...names);
}

export function cancelled(): AgentError {
  return new AgentError('cancelled', 'The local model was stopped.');
}
