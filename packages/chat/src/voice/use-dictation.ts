import { messageOf } from '@mortise/agent';
import { useEffect, useRef, useState } from 'react';
import type { ChatLabels } from '../labels/english.ts';
import { useLabels } from '../labels/labels-context.ts';
import { canDictate, dictate } from './dictate.ts';
import { RecognitionError } from './recognise.ts';
import type { Transcription } from './record.ts';

export interface VoiceOptions {
  /** The spoken language. Default: the browser's, if it is the language of the labels, and else theirs. */
  language?: string;
  /** Where a recording goes when the browser cannot recognise speech. */
  transcription?: Transcription;
}

export interface Dictation {
  stage: 'unavailable' | 'idle' | 'listening' | 'transcribing';
  /** Words that were heard, and may still change. */
  guess: string;
  start(): Promise<void>;
  finish(): void;
}

export function useDictation(
  voice: VoiceOptions | false,
  onText: (text: string) => void,
  onFailure: (reason: string) => void,
): Dictation {
  const labels = useLabels();
  const [stage, setStage] = useState<Dictation['stage']>('idle');
  const [guess, setGuess] = useState('');
  // Known only in a browser, so a page that was rendered on a server learns it afterwards.
  const [available, setAvailable] = useState(false);
  useEffect(() => setAvailable(voice && canDictate(voice.transcription)), [voice]);

  const current = useRef<Record<'finish' | 'cancel', AbortController>>(undefined);
  useEffect(
    () => () => {
      current.current?.cancel.abort();
      current.current?.finish.abort();
    },
    [],
  );

  const start = async (): Promise<void> => {
    const [finish, cancel] = [new AbortController(), new AbortController()];
    current.current = { finish, cancel };
    const { language = spokenLanguage(labels), transcription } = voice || {};
    setStage('listening');
    try {
      await dictate({ language, transcription, finish: finish.signal, onText, onGuess: setGuess }, cancel.signal);
    } catch (error) {
      onFailure(explain(error, labels));
    }
    setGuess('');
    setStage('idle');
  };
  const finish = (): void => {
    setStage('transcribing');
    current.current?.finish.abort();
  };
  return { stage: available ? stage : 'unavailable', guess, start, finish };
}

function spokenLanguage({ locale }: ChatLabels): string {
  return navigator.language.startsWith(locale.slice(0, 2)) ? navigator.language : locale;
}

function explain(error: unknown, labels: ChatLabels): string {
  if (error instanceof RecognitionError) return labels.noRecogniser(error.message);
  return error instanceof DOMException && error.name === 'NotAllowedError' ? labels.noMicrophone : messageOf(error);
}

/** Adds dictated words to a text, with a space only between scripts that use one. */
export function appendWords(text: string, words: string): string {
  const added = words.trim();
  return /[!-~\p{sc=Latin}]$/u.test(text) && /^[\d\p{sc=Latin}]/u.test(added) ? `${text} ${added}` : text + added;
}
