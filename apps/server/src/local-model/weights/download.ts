import { createHash } from 'node:crypto';
import { constants, existsSync, statSync } from 'node:fs';
import { mkdir, open, rename } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { AgentError, messageOf } from '@mortise/agent';
import type { LocalModelOptions } from '../preparation.ts';

interface Remote {
  url: string;
  token?: string;
}

const PROGRESS_STEPS = 1000;

/** Downloads to `file`, which appears only when whole. An interrupted download continues where it stopped. */
export async function download(remote: Remote, file: string, { onProgress, signal }: LocalModelOptions): Promise<void> {
  const { total, version } = await describe(remote, signal);
  // Named by version, so that a file that changed on the hub is never joined to the start of the old one.
  const part = `${file}.${version}.part`;
  await mkdir(path.dirname(file), { recursive: true });

  let reported = -1;
  const report = (done: number): void => {
    const step = Math.floor((done / total) * PROGRESS_STEPS);
    if (step !== reported) onProgress?.({ step: 'download', done, total });
    reported = step;
  };

  // A broken connection is tried again for as long as each try gets further.
  for (let from = sizeOf(part); from < total && !existsSync(file); from = sizeOf(part)) {
    report(from);
    const response = await request(remote, `bytes=${from}-`, signal);
    const failure = await save(response, part, from, report).catch((error: unknown) => error);
    signal?.throwIfAborted();
    if (sizeOf(part) <= from && !existsSync(file)) {
      throw new AgentError(
        'unreachable',
        `The download of ${remote.url} to ${file} stopped at byte ${from} of ${total}: ${causeOf(failure ?? 'nothing more was sent')}. Try again, and it will continue from there.`,
      );
    }
  }
  await rename(part, file).catch((error: unknown) => {
    if (!existsSync(file)) throw error;
  });
}

async function describe(remote: Remote, signal?: AbortSignal): Promise<{ total: number; version: string }> {
  const { headers, body } = await request(remote, 'bytes=0-0', signal);
  await body?.cancel();
  const total = Number(headers.get('content-range')?.split('/')[1] ?? headers.get('content-length'));
  if (!total || headers.get('content-type')?.startsWith('text/html')) {
    throw new AgentError(
      'provider_failed',
      `${remote.url} did not answer with a model file. Check HF_ENDPOINT and any proxy.`,
    );
  }
  const version = createHash('sha256')
    .update(`${total} ${headers.get('etag')}`)
    .digest('hex')
    .slice(0, 12);
  return { total, version };
}

/** Writes each byte at its own position, never appending, so two processes that fetch one file cannot spoil it. */
async function save(response: Response, part: string, from: number, report: (done: number) => void): Promise<void> {
  const start = response.status === 206 ? from : 0;
  const handle = await open(part, constants.O_WRONLY | constants.O_CREAT);
  await pipeline(async function* (): AsyncGenerator<Uint8Array> {
    let done = start;
    for await (const chunk of response.body ?? []) {
      yield chunk;
      done += chunk.length;
      report(done);
    }
  }, handle.createWriteStream({ start }));
}

async function request({ url, token }: Remote, range: string, signal?: AbortSignal): Promise<Response> {
  const headers = { range, ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(url, { headers, signal }).catch((error: unknown) => {
    throw new AgentError(
      'unreachable',
      `${url} cannot be reached: ${causeOf(error)}. Check the connection, or set HF_ENDPOINT to a mirror.`,
    );
  });
  if (response.ok) return response;
  await response.body?.cancel();
  throw refusal(url, response.status);
}

function refusal(url: string, status: number): AgentError {
  const refused = `The hub answered ${status} for ${url}.`;
  if (status === 404) return new AgentError('unknown_model', `${refused} It has no such file: check the name.`);
  if (status === 401 || status === 403) {
    return new AgentError(
      'unauthorized',
      `${refused} The repository is missing, private or gated, or this network blocks it. Check the name, or set HF_TOKEN.`,
    );
  }
  return new AgentError(status === 429 ? 'rate_limited' : 'provider_failed', `${refused} Try again later.`);
}

function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

/** `fetch` says only "fetch failed" or "terminated", and keeps the reason in `cause`. */
function causeOf(error: unknown): string {
  return messageOf((error instanceof Error && error.cause) || error);
}
