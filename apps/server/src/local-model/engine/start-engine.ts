import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { LocalModelOptions } from '../preparation.ts';
import { thisMachine } from './builds.ts';
import type { Engine, Llama } from './engine-api.ts';
import { installEngine } from './install-engine.ts';

export interface RunningEngine {
  api: Engine;
  llama: Llama;
  /** llama.cpp explains a failure only in its log, which must stay off the terminal. These are its error lines. */
  errors: string[];
}

let running: Promise<RunningEngine> | undefined;

/** The native library and its log belong to the process, so it starts once and is never stopped. */
export async function startEngine(options: LocalModelOptions): Promise<RunningEngine> {
  const folder = await installEngine(options);
  running ??= start(folder).catch((error: unknown) => {
    running = undefined;
    throw error;
  });
  return running;
}

async function start(folder: string): Promise<RunningEngine> {
  const entry = createRequire(path.join(folder, 'package.json')).resolve('node-llama-cpp');
  const api: Engine = await import(/* @vite-ignore */ pathToFileURL(entry).href);
  const errors: string[] = [];
  const llama = await api.getLlama({
    gpu: thisMachine().hasGpu && 'auto',
    build: 'never',
    skipDownload: true,
    progressLogs: false,
    logger(level, message): void {
      if (level === 'error') errors.push(message.trim());
    },
  });
  // The engine's own choice is at least four threads, and threads without a core spin against the others.
  llama.maxThreads = Math.min(llama.cpuMathCores, availableParallelism());
  return { api, llama, errors };
}
