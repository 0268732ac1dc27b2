import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { ChatRequest } from '../conversation/conversation.ts';
import { isComposing, isSendKey } from '../input/composition.ts';
import { Thumbnails } from '../input/thumbnails.tsx';
import { useLabels } from '../labels/labels-context.ts';
import { Problem } from '../outcome/problem.tsx';
import { useAttempt } from '../outcome/use-attempt.ts';

interface RequestEditorProps {
  request: ChatRequest;
  onResend(request: ChatRequest): Promise<void>;
  onClose(): void;
  latest?: boolean;
  locked?: boolean;
}

function focusAtEnd(box: HTMLTextAreaElement | null): void {
  box?.focus();
  box?.setSelectionRange(box.value.length, box.value.length);
}

export function RequestEditor({ request, onResend, onClose, latest, locked }: RequestEditorProps): ReactNode {
  const labels = useLabels();
  const [text, setText] = useState(request.content);
  const [images, setImages] = useState(request.images ?? []);
  const sending = useAttempt();
  const ready = !locked && !sending.busy && (text.trim() !== '' || images.length > 0);

  const send = (): Promise<void> => sending.run(() => onResend({ content: text.trim(), images }).then(onClose));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && !isComposing(event)) onClose();
    if (!isSendKey(event)) return;
    event.preventDefault();
    if (ready) void send();
  };

  return (
    <>
      <div className="mortise-input-box">
        {images.length > 0 && (
          <div className="mortise-attachments">
            <Thumbnails images={images} onChange={setImages} />
          </div>
        )}
        <textarea
          ref={focusAtEnd}
          aria-label={labels.edit}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <div className="mortise-input-actions">
          <span className="mortise-hint">{!latest && labels.dropsLater}</span>
          <button type="button" className="mortise-button" data-quiet onClick={onClose}>
            {labels.cancel}
          </button>
          <button type="button" className="mortise-button" data-primary disabled={!ready} onClick={send}>
            {labels.resend}
          </button>
        </div>
      </div>
      {sending.failure && <Problem title={labels.notSent} detail={sending.failure} />}
    </>
  );
}
