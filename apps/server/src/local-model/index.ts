import { AgentError, type Model, messageOf } from '@mortise/agent';
import { startEngine } from './engine/start-engine.ts';
import { loadModel } from './load-model.ts';
import { cancelled, type LocalModelOptions } from './preparation.ts';
import { findWeights } from './weights/find-weights.ts';

export type { LocalModelOptions, LocalModelProgress } from './preparation.ts';

export const defaultLocalModel = {
  source: 'hf:unsloth/Qwen3.5-4B-GGUF/Qwen3.5-4B-Q4_K_M.gguf',
  name: 'Qwen3.5 4B',
  bytes: 2_740_937_888,
};

export function isLocalModel(name: string): boolean {
  return name.endsWith('.gguf') || name.startsWith('hf:');
}

/**
 * Loads a model into this process, first fetching the engine and the weights if the cache lacks them.
 * Rejects with an `AgentError`.
 */
export async function openLocalModel(
  source: string,
  options: LocalModelOptions = {},
): Promise<Model & { close(): Promise<void> }> {
  try {
    // Weights first: a mistyped name is the likeliest failure, and should not cost an installation.
    const weights = await findWeights(source, options);
    return await loadModel(await startEngine(options), weights, options);
  } catch (error) {
    if (options.signal?.aborted) throw cancelled();
    if (error instanceof AgentError) throw error;
    throw new AgentError('provider_failed', `The local model ${source} could not be started: ${messageOf(error)}`, {
      cause: error,
    });
  }
}
