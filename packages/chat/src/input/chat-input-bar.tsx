import { messageOf } from '@mortise/agent';
import { ArrowUp, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, type Ref, useImperativeHandle, useRef, useState } from 'react';
import { useLabels } from '../labels/labels-context.ts';
import { Problem } from '../outcome/problem.tsx';
import { isComposing } from './composition.ts';

export interface ChatInputHandle {
  focus(): void;
  /** Puts text in the box for the user to edit or send. */
  fill(text: string): void;
}

export interface ChatInputBarProps {
  /** While true, Stop takes the place of Send. Typing goes on. */
  running: boolean;
  /** If this rejects, the text goes back in the box and the reason is shown. */
  onSend(text: string): Promise<void>;
  onStop(): Promise<void> | void;
  /** Shown above the text: what will go with the message. */
  attachments?: ReactNode;
  /** Shown beside the send button. */
  accessories?: ReactNode;
  ref?: Ref<ChatInputHandle>;
}

export function ChatInputBar({ running, onSend, onStop, attachments, accessories, ref }: ChatInputBarProps): ReactNode {
  const labels = useLabels();
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<{ title: 'notSent' | 'notStopped'; detail: string }>();
  const message = text.trim();

  const focus = (): void => box.current?.focus();
  const fill = (suggestion: string): void => {
    setText(suggestion);
    focus();
  };
  useImperativeHandle(ref, () => ({ focus, fill }));

  const send = async (): Promise<void> => {
    if (running || !message) return;
    fill('');
    setProblem(undefined);
    try {
      await onSend(message);
    } catch (error) {
      setText((typedSince) => (typedSince ? `${text}\n${typedSince}` : text));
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

  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    if (event.key === 'Escape' && running) void stop();
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    void send();
  };

  return (
    <div className="mortise-input">
      {problem && <Problem title={labels[problem.title]} detail={problem.detail} />}
      <div className="mortise-input-box">
        {attachments && <div className="mortise-attachments">{attachments}</div>}
        <textarea
          ref={box}
          aria-label={labels.message}
          placeholder={labels.placeholder}
          enterKeyHint="send"
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <div className="mortise-input-actions">
          {accessories}
          <button
            type="button"
            className="mortise-send"
            aria-label={running ? labels.stop : labels.send}
            title={running ? `${labels.stop} (Esc)` : `${labels.send} (Enter)`}
            disabled={!running && !message}
            onClick={running ? stop : send}
          >
            {running ? <Square className="mortise-stop-icon" /> : <ArrowUp />}
          </button>
        </div>
      </div>
    </div>
  );
}
