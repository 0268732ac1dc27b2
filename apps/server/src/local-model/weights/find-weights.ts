import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import path from 'node:path';
import { AgentError, messageOf } from '@mortise/agent';
import { cachePath, type LocalModelOptions } from '../preparation.ts';
import { download } from './download.ts';

// No part starts with a dot, so a name cannot lead out of the cache folder.
const HUB_NAME = /^hf:(\w[\w.-]*\/\w[\w.-]*)((?:\/\w[\w.+-]*)+\.gguf)$/;

/** The GGUF file that `source` names. A file from the hub is downloaded once, and found offline after that. */
export async function findWeights(source: string, options: LocalModelOptions): Promise<string> {
  const file = source.startsWith('hf:') ? await fromHub(source, options) : path.resolve(source);
  if ((await signatureOf(file)) !== 'GGUF') {
    throw new AgentError('unknown_model', `${file} is not a GGUF model. Delete it, or name another file.`);
  }
  return file;
}

async function fromHub(source: string, options: LocalModelOptions): Promise<string> {
  const [, repository, name] = HUB_NAME.exec(source) ?? [];
  if (!repository || !name) {
    throw new AgentError('unknown_model', `"${source}" does not name a file. Write hf:OWNER/REPOSITORY/FILE.gguf.`);
  }
  const file = cachePath('models', repository, name);
  if (!existsSync(file)) {
    const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
    await download({ url: `${hub}/${repository}/resolve/main${name}`, token: process.env.HF_TOKEN }, file, options);
  }
  return file;
}

async function signatureOf(file: string): Promise<string> {
  try {
    const handle = await open(file);
    const { buffer } = await handle.read(Buffer.alloc(4)).finally(() => handle.close());
    return buffer.toString('latin1');
  } catch (error) {
    throw new AgentError(
      'unknown_model',
      `The model file ${file} cannot be read. Check its path. (${messageOf(error)})`,
      {
        cause: error,
      },
    );
  }
}
