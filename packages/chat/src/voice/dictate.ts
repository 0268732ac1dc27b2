import { RecognitionError, recognise, recogniser } from './recognise.ts';
import { record, type Transcription, transcribe } from './record.ts';

export interface DictationOptions {
  /** Such as `zh-CN`. */
  language: string;
  transcription?: Transcription;
  /** Aborted when the speaker has finished. */
  finish: AbortSignal;
  /** Words that are certain. */
  onText(text: string): void;
  /** The words since then, which may still change. */
  onGuess(text: string): void;
}

/** Many browsers have a recogniser whose service is absent or out of reach, which shows only once it is tried. */
let recogniserFailed = false;

export function canDictate(transcription: Transcription | undefined): boolean {
  return recogniser() !== undefined || transcription !== undefined;
}

/** Turns speech into text with the browser's recogniser, or else by recording it for `transcription`. */
export async function dictate(options: DictationOptions, cancel: AbortSignal): Promise<void> {
  const { transcription, finish } = options;
  if (!transcription || (recogniser() && !recogniserFailed)) {
    try {
      return await recognise(options);
    } catch (error) {
      if (!transcription || !(error instanceof RecognitionError)) throw error;
      recogniserFailed = true;
      if (finish.aborted) throw error;
    }
  }
  const audio = await record(finish);
  if (audio.size > 0) options.onText(await transcribe(audio, transcription, cancel));
}
