import { messageOf } from '@mortise/agent';
import { ArrowUp, Square } from 'lucide-react';
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
  type Ref,
  useImperativeHandle,
  useRef,
  useState,
} from 'react';
import { useLabels } from '../labels/labels-context.ts';
import { Problem } from '../outcome/problem.tsx';
import { appendWords, useDictation, type VoiceOptions } from '../voice/use-dictation.ts';
import { VoiceButton } from '../voice/voice-button.tsx';
import { AttachButton } from './attach-button.tsx';
import { isComposing, isSendKey } from './composition.ts';
import { Thumbnails } from './thumbnails.tsx';
import { useFileDrop } from './use-file-drop.ts';
import { type ImageLimits, useImages } from './use-images.ts';

export interface ChatInputHandle {
  focus(): void;
  /** Puts text in the box for the user to edit or send. */
  fill(text: string): void;
}

export interface ChatInputBarProps {
  /** While true, Stop takes the place of Send. Typing goes on. */
  running: boolean;
  /** `images` are `data:` URLs. If this rejects, the message goes back in the box and the reason is shown. */
  onSend(text: string, images: string[]): Promise<void>;
  onStop(): Promise<void> | void;
  /** Whether images can be picked, pasted and dropped. Set it only if `onSend` passes them on. */
  images?: boolean | ImageLimits;
  /** `false` hides the microphone, which otherwise shows wherever it can work. */
  voice?: false | VoiceOptions;
  /** Shown above the text: what will go with the message. */
  attachments?: ReactNode;
  /** Shown beside the send button. */
  accessories?: ReactNode;
  ref?: Ref<ChatInputHandle>;
}

type Failure = { title: 'notSent' | 'notStopped' | 'notAttached' | 'notHeard'; detail: string };

export function ChatInputBar(props: ChatInputBarProps): ReactNode {
  const { running, onSend, onStop, voice = {}, attachments, accessories, ref } = props;
  const labels = useLabels();
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<Failure>();
  const { images, setImages, reading, attach } = useImages(typeof props.images === 'object' ? props.images : {});
  const dictation = useDictation(
    voice,
    (words) => {
      setProblem(undefined);
      setText((before) => appendWords(before, words));
    },
    (detail) => setProblem({ title: 'notHeard', detail }),
  );
  const dictating = dictation.stage === 'listening' || dictation.stage === 'transcribing';
  const ready = (text.trim() !== '' || images.length > 0) && !reading && !dictating;

  const focus = (): void => box.current?.focus();
  const fill = (suggestion: string): void => {
    setText(suggestion);
    focus();
  };
  useImperativeHandle(ref, () => ({ focus, fill }));

  const send = async (): Promise<void> => {
    if (running || !ready) return;
    fill('');
    setImages([]);
    setProblem(undefined);
    try {
      await onSend(text.trim(), images);
    } catch (error) {
      setText((typedSince) => (typedSince ? `${text}\n${typedSince}` : text));
      setImages((addedSince) => [...images, ...addedSince]);
      setProblem({ title: 'notSent', detail: messageOf(error) });
    }
  };

  const stop = async (): Promise<void> => {
    focus();
    setProblem(undefined);
    try {
      await onStop();
    } catch (error) {
      setProblem({ title: 'notStopped', detail: messageOf(error) });
    }
  };

  const addFiles = async (files: File[]): Promise<void> => {
    focus();
    const refusals = await attach(files);
    setProblem(refusals.length > 0 ? { title: 'notAttached', detail: refusals.join(' ') } : undefined);
  };
  const dropping = useFileDrop(box, props.images ? addFiles : undefined);

  const onPaste = (event: ClipboardEvent): void => {
    const { files, types } = event.clipboardData;
    // Word and Excel put a picture of the copied text beside it.
    if (!props.images || files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return;
    event.preventDefault();
    void addFiles([...files]);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && running && !isComposing(event)) void stop();
    if (!isSendKey(event)) return;
    event.preventDefault();
    if (dictation.stage === 'listening') dictation.finish();
    else void send();
  };

  return (
    <div className="mortise-input">
      {problem && <Problem title={labels[problem.title]} detail={problem.detail} />}
      <div className="mortise-input-box" data-dropping={dropping}>
        {(attachments || images.length > 0) && (
          <div className="mortise-attachments">
            {attachments}
            <Thumbnails images={images} onChange={setImages} />
          </div>
        )}
        <textarea
          ref={box}
          aria-label={labels.message}
          placeholder={dropping ? labels.dropImages : labels.placeholder}
          enterKeyHint="send"
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        <div className="mortise-input-actions">
          {props.images && <AttachButton onFiles={addFiles} />}
          <VoiceButton dictation={dictation} />
          {accessories}
          <button
            type="button"
            className="mortise-send"
            aria-label={running ? labels.stop : labels.send}
            title={running ? `${labels.stop} (Esc)` : `${labels.send} (Enter)`}
            disabled={!running && !ready}
            onClick={running ? stop : send}
          >
            {running ? <Square className="mortise-stop-icon" /> : <ArrowUp />}
          </button>
        </div>
      </div>
    </div>
  );
}
