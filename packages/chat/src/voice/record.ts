/** An endpoint like OpenAI's `/audio/transcriptions`: it takes a form with `file`, and answers `{ text }`. */
export interface Transcription {
  url: string;
  model?: string;
  headers?: Record<string, string>;
}

/** A microphone that was left on stops here, well inside the 25 MB that providers take. */
const LONGEST_RECORDING_MS = 10 * 60_000;

/** Records the microphone until `finish`, and then releases it. */
export async function record(finish: AbortSignal): Promise<Blob> {
  const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
  try {
    if (finish.aborted) return new Blob();
    const recorder = new MediaRecorder(microphone);
    const end = AbortSignal.any([finish, AbortSignal.timeout(LONGEST_RECORDING_MS)]);
    end.addEventListener('abort', () => recorder.stop());
    return await new Promise((resolve) => {
      recorder.ondataavailable = ({ data }) => resolve(data);
      recorder.start();
    });
  } finally {
    for (const track of microphone.getTracks()) track.stop();
  }
}

export async function transcribe(
  audio: Blob,
  { url, model, headers }: Transcription,
  signal: AbortSignal,
): Promise<string> {
  const body = new FormData();
  // Providers tell the format by the extension: webm, ogg or mp4, as the browser chose.
  body.set('file', audio, `speech.${/\/(\w+)/.exec(audio.type)?.[1] ?? 'webm'}`);
  if (model) body.set('model', model);
  const response = await fetch(url, { method: 'POST', headers, body, signal });
  const reply = await response.json().catch(() => undefined);
  if (response.ok && typeof reply?.text === 'string') return reply.text;
  throw new Error(reply?.error?.message ?? `The transcription endpoint answered ${response.status}, with no text.`);
}
