import { type CardEvent, readCardEvent } from '@mortise/agent/cards';
import { MousePointerClick, Pencil } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { IconButton } from '../controls/icon-button.tsx';
import type { ChatRequest } from '../conversation/conversation.ts';
import { useLabels } from '../labels/labels-context.ts';
import { enteredIn } from './entered.ts';
import { MessageBubble } from './message-bubble.tsx';
import { RequestEditor } from './request-editor.tsx';

interface RequestViewProps {
  request: ChatRequest;
  /** Without it, the request cannot be edited. */
  onResend?(request: ChatRequest): Promise<void>;
  latest?: boolean;
  locked?: boolean;
}

/** What opened a turn: a message, or a click on a card. */
export function RequestView({ request, onResend, latest, locked }: RequestViewProps): ReactNode {
  const labels = useLabels();
  const [editing, setEditing] = useState(false);
  const editButton = useRef<HTMLButtonElement>(null);
  const event = readCardEvent(request.content);
  if (event) return <CardEventBubble event={event} />;
  const close = (): void => {
    setEditing(false);
    requestAnimationFrame(() => editButton.current?.focus());
  };
  if (editing && onResend) return <RequestEditor {...{ request, onResend, latest, locked }} onClose={close} />;
  return (
    <div className="mortise-request">
      {onResend && (
        <IconButton ref={editButton} label={labels.edit} disabled={locked} onClick={() => setEditing(true)}>
          <Pencil />
        </IconButton>
      )}
      <MessageBubble from="user" text={request.content} images={request.images} />
    </div>
  );
}

/** A card shows its first values again after a reload, so this is the record of what was sent. */
function CardEventBubble({ event }: { event: CardEvent }): ReactNode {
  const entered = enteredIn(event);
  return (
    <div className="mortise-bubble" data-from="user" data-card-event>
      <MousePointerClick />
      {event.label || event.action}
      {entered && <small>{entered}</small>}
    </div>
  );
}
