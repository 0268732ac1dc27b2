import { stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { AgentError, messageOf } from '@mortise/agent';
import { thisMachine } from './engine/builds.ts';
import type { Engine } from './engine/engine-api.ts';
import { ENGINE_VERSION } from './engine/install-engine.ts';
import { LlamaModel } from './llama-model.ts';
import { cachePath, type LocalModelOptions } from './preparation.ts';
import { SavedPrefixes } from './prompt/saved-prefixes.ts';

/** The engine takes the most that the model and the memory allow. More than this is too slow to read on a laptop. */
const CONTEXT_TOKENS = { min: 2048, max: 16_384 };

export async function loadModel(
  engine: Engine,
  file: string,
  { onProgress, signal }: LocalModelOptions,
): Promise<LlamaModel> {
  onProgress?.({ step: 'load' });
  // llama.cpp explains a failure only in its log, which must stay off the terminal.
  let firstError = '';
  const llama = await engine.getLlama({
    gpu: thisMachine().hasGpu && 'auto',
    build: 'never',
    skipDownload: true,
    progressLogs: false,
    logger(level, message): void {
      if (level === 'error') firstError ||= message.trim();
    },
  });

  try {
    // The engine's own choice is at least four threads, and threads without a core spin against the others.
    llama.maxThreads = Math.min(llama.cpuMathCores, availableParallelism());
    const weights = await llama.loadModel({ modelPath: file, loadSignal: signal });
    const context = await weights.createContext({ contextSize: CONTEXT_TOKENS, createSignal: signal });
    const sequence = context.getSequence();
    // On a CPU, thinking before every small edit would take minutes.
    const template = engine.resolveChatWrapper(weights, {
      customWrapperSettings: { qwen: { thoughts: 'discourage' }, gemma4: { reasoning: false } },
    });
    const { size, mtimeMs } = await stat(file);
    const identity = JSON.stringify([ENGINE_VERSION, llama.gpu, file, size, mtimeMs]);
    return new LlamaModel(llama, {
      chat: new engine.LlamaChat({ contextSequence: sequence, chatWrapper: template }),
      template,
      tokenizer: weights.tokenizer,
      sequence,
      saved: new SavedPrefixes(cachePath('prompts'), identity),
      stride: llama.gpu ? 512 : 128,
    });
  } catch (error) {
    await llama.dispose();
    throw new AgentError(
      'provider_failed',
      `${file} could not be loaded: ${firstError || messageOf(error)}\nCheck that the file is whole and that there is enough free memory.`,
      { cause: error },
    );
  }
}
