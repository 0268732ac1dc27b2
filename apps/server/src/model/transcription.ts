import { messageOf } from '@mortise/agent';
import { endpoint } from '../api/schemas.ts';
import { Refusal } from '../refusal.ts';

export type Transcribe = (audio: File, signal: AbortSignal) => Promise<string>;

const LIMIT_MS = 120_000;

/** Nothing unless the environment names an endpoint. Its key stays on the server. */
export function transcriberFrom(environment: NodeJS.ProcessEnv): Transcribe | undefined {
  const [url, model, key] = ['URL', 'MODEL', 'KEY'].map((name) => environment[`MORTISE_TRANSCRIPTION_${name}`]?.trim());
  if (!url) return undefined;
  for (const [name, { error }] of Object.entries({
    URL: endpoint.shape.baseUrl.safeParse(url),
    KEY: endpoint.shape.apiKey.safeParse(key),
  })) {
    if (error) throw new Error(`MORTISE_TRANSCRIPTION_${name} ${error.issues[0]?.message}.`);
  }

  return async (audio, signal) => {
    const body = new FormData();
    body.set('file', audio);
    if (model) body.set('model', model);
    try {
      const response = await fetch(url, {
        method: 'POST',
        headers: key ? { authorization: `Bearer ${key}` } : {},
        body,
        redirect: 'error',
        signal: AbortSignal.any([signal, AbortSignal.timeout(LIMIT_MS)]),
      });
      const reply = (await response.json().catch(() => undefined)) as { text?: unknown; error?: { message?: string } };
      if (response.ok && typeof reply?.text === 'string') return reply.text;
      throw new Error(reply?.error?.message ?? `it answered HTTP ${response.status}, with no text`);
    } catch (error) {
      const cause = messageOf((error as Error).cause ?? error);
      throw new Refusal(
        'upstream_failed',
        `The transcription endpoint failed: ${key ? cause.replaceAll(key, '[key]') : cause}`,
      );
    }
  };
}
