import type { DictationOptions } from './dictate.ts';

/** The part of the Web Speech API that is used here. TypeScript's DOM types leave the recogniser itself out. */
interface Recogniser {
  lang: string;
  continuous: boolean;
  interimResults: boolean;
  onresult(event: { resultIndex: number; results: SpeechRecognitionResultList }): void;
  onerror(event: { error: string }): void;
  onend(): void;
  start(): void;
  stop(): void;
}

/** The recogniser's own failure, after which recording may still work. */
export class RecognitionError extends Error {}

export function recogniser(): (new () => Recogniser) | undefined {
  const scope = globalThis as { [name in 'SpeechRecognition' | 'webkitSpeechRecognition']?: new () => Recogniser };
  return scope.SpeechRecognition ?? scope.webkitSpeechRecognition;
}

/** Listens until `finish`, or until the browser takes a silence for the end. */
export function recognise({ language, finish, onText, onGuess }: DictationOptions): Promise<void> {
  return new Promise((resolve, reject) => {
    const recognition = new (recogniser() as new () => Recogniser)();
    Object.assign(recognition, { lang: language, continuous: true, interimResults: true });
    let guess = '';
    recognition.onresult = ({ resultIndex, results }) => {
      guess = '';
      for (const result of Array.from(results).slice(resultIndex)) {
        const words = result[0]?.transcript ?? '';
        if (result.isFinal) onText(words);
        else guess += words;
      }
      onGuess(guess);
    };
    recognition.onerror = ({ error }) => {
      if (error === 'not-allowed') reject(new DOMException(error, 'NotAllowedError'));
      else if (error !== 'no-speech' && error !== 'aborted') reject(new RecognitionError(error));
    };
    recognition.onend = () => {
      // Safari may end without ever calling its last words final.
      if (guess) onText(guess);
      resolve();
    };
    finish.addEventListener('abort', () => recognition.stop());
    recognition.start();
  });
}
