import { stat } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { AgentError, messageOf } from '@mortise/agent';
import type { Weights } from './engine/engine-api.ts';
import { ENGINE_VERSION } from './engine/install-engine.ts';
import type { RunningEngine } from './engine/start-engine.ts';
import { LlamaModel } from './llama-model.ts';
import { cachePath, type LocalModelOptions } from './preparation.ts';
import { SavedPrefixes } from './prompt/saved-prefixes.ts';

/** The engine takes the most that the model and the memory allow. More than this is too slow to read on a laptop. */
const CONTEXT_TOKENS = { min: 2048, max: 16_384 };
/** The log comes from another thread, a moment after the failure that it explains. */
const LOG_DELAY_MS = 100;

export async function loadModel(
  { api, llama, errors }: RunningEngine,
  file: string,
  { onProgress, signal }: LocalModelOptions,
): Promise<LlamaModel> {
  onProgress?.({ step: 'load' });
  errors.length = 0;
  let weights: Weights | undefined;
  try {
    weights = await llama.loadModel({ modelPath: file, loadSignal: signal });
    const context = await weights.createContext({ contextSize: CONTEXT_TOKENS, createSignal: signal });
    const sequence = context.getSequence();
    // On a CPU, thinking before every small edit would take minutes.
    const template = api.resolveChatWrapper(weights, {
      customWrapperSettings: { qwen: { thoughts: 'discourage' }, gemma4: { reasoning: false } },
    });
    const { size, mtimeMs } = await stat(file);
    const identity = JSON.stringify([ENGINE_VERSION, llama.gpu, file, size, mtimeMs]);
    return new LlamaModel({
      weights,
      sequence,
      template,
      chat: new api.LlamaChat({ contextSequence: sequence, chatWrapper: template }),
      saved: new SavedPrefixes(cachePath('prompts'), identity),
      stride: llama.gpu ? 512 : 128,
    });
  } catch (error) {
    await Promise.all([weights?.dispose(), setTimeout(LOG_DELAY_MS)]);
    throw new AgentError(
      'provider_failed',
      `${file} could not be loaded: ${errors[0] ?? messageOf(error)}\nCheck that the file is whole and that there is enough free memory.`,
      { cause: error },
    );
  }
}
