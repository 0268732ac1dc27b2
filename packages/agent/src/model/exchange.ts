import { createParser } from 'eventsource-parser';
import { AgentError, cancelled } from '../errors.ts';
import { isRecord } from '../json/values.ts';
import type { HttpOutcome, HttpRequest, Platform } from '../platform/platform.ts';
import type { Chunk } from './chunk.ts';
import { ChunkParser } from './chunk-parser.ts';
import { brokenOff, type Callee, notAnEndpoint, refusal, silent, unreachable } from './provider-errors.ts';
import type { ReplyBuilder } from './reply-builder.ts';
import type { AttemptFailure } from './retry.ts';

export interface Exchange {
  platform: Platform;
  callee: Callee;
  request: HttpRequest;
  idleTimeoutMs: number;
  signal: AbortSignal;
}

/** How long to wait after `[DONE]` for the response to end, which frees its connection for the next call. */
const LINGER_MS = 200;

/** An `Attempt` over HTTP. */
export function exchange(
  { platform, callee, request, idleTimeoutMs, signal }: Exchange,
  reply: ReplyBuilder,
): Promise<AttemptFailure | undefined> {
  const { host } = callee;
  const cut = (): AgentError => brokenOff(callee);
  const chunks = new ChunkParser();
  return new Promise((resolve) => {
    let abandon: (() => void) | undefined;
    let settled = false;
    let done = false;
    let heardAt = Date.now();
    let timer = setTimeout(checkIdle, idleTimeoutMs);
    /** The body so far, kept until it turns out to be a stream. */
    let plainBody: string | undefined = '';

    function settle(failure?: AttemptFailure): void {
      if (settled) return;
      settled = true;
      clearTimeout(timer);
      signal.removeEventListener('abort', onAbort);
      abandon?.();
      resolve(failure);
    }

    /** The connection is over. That is no fault if the reply was whole. */
    function stop(error: () => AgentError): void {
      settle(done || reply.finishReason ? undefined : { error: error() });
    }

    function onAbort(): void {
      settle({ error: cancelled() });
    }

    function checkIdle(): void {
      const left = heardAt + idleTimeoutMs - Date.now();
      if (left > 0) timer = setTimeout(checkIdle, left);
      else stop(() => silent(callee, idleTimeoutMs));
    }

    function addChunk(text: string, isError: boolean): void {
      const chunk = chunks.parse(text);
      if (isError || chunk?.error || Array.isArray(chunk)) throw refusal(callee, 200, text);
      if (!isRecord(chunk as unknown))
        throw new AgentError('provider_failed', `${host} sent a chunk that is not JSON.`);
      const choice = chunk?.choices?.[0];
      if (choice?.error || choice?.finish_reason === 'error') throw refusal(callee, 200, JSON.stringify(choice));
      reply.add(chunk as Chunk);
    }

    const parser = createParser({
      onEvent({ data, event }): void {
        plainBody = undefined;
        if (settled || done || data === '' || event === 'ping') return;
        done = data.startsWith('[DONE]');
        if (!done) {
          addChunk(data, event === 'error');
          return;
        }
        clearTimeout(timer);
        timer = setTimeout(settle, LINGER_MS);
      },
    });

    function onText(text: string): void {
      heardAt = Date.now();
      if (plainBody !== undefined) plainBody += text;
      try {
        parser.feed(text);
      } catch (error) {
        settle({ error });
      }
    }

    function onEnd({ status, header }: HttpOutcome): void {
      abandon = undefined;
      try {
        if (status >= 300) {
          const body = header('location') ? `moved to ${header('location')}` : plainBody;
          settle({
            error: refusal(callee, status, body?.replace(/^data:/, '') ?? ''),
            retryAfter: header('retry-after'),
          });
        } else if (plainBody && /^\s*[[{]/.test(plainBody)) {
          addChunk(plainBody, !plainBody.includes('"choices"'));
          settle();
        } else if (plainBody && /^\s*</.test(plainBody)) {
          settle({ error: new AgentError('not_configured', notAnEndpoint(host, status)) });
        } else {
          // Some servers leave out the blank line after their last event.
          parser.feed('\n\n');
          stop(cut);
        }
      } catch (error) {
        // A last line that does not parse was cut short, not malformed.
        if (error instanceof AgentError && error.message.endsWith('not JSON.')) stop(cut);
        else settle({ error });
      }
    }

    function onError(cause: unknown): void {
      stop(plainBody === '' ? () => unreachable(callee, cause) : cut);
    }

    signal.addEventListener('abort', onAbort);
    try {
      abandon = platform.post(request, { onText, onEnd, onError });
    } catch (error) {
      onError(error);
    }
  });
}
