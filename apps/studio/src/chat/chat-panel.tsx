import type { Change, Turn } from '@mortise/agent';
import { AgentChatView, type ChatInputHandle, Problem, type TurnActions, useConversation } from '@mortise/chat';
import type { ModelStatus } from '@mortise/server/api';
import { MessagesSquare } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { canEdit } from '../accounts/standing.ts';
import { useAccountText } from '../accounts/text.ts';
import { Button, Spinner } from '../controls/buttons.tsx';
import { Placeholder } from '../controls/placeholder.tsx';
import { Preparation } from '../model/preparation.tsx';
import { useText } from '../preferences/preferences.ts';
import { type ChatSubject, useSubjectState } from './subject.ts';
import { type Starters, Suggestions } from './suggestions.tsx';
import './chat-panel.css';

export interface ChatControls {
  model: ModelStatus;
  onReveal(change: Change): void;
  onSettings(): void;
  /** Opens the subject again, or another if it is gone. */
  onReopen(): void;
}

interface ChatPanelProps extends ChatControls {
  subject: ChatSubject;
  /** What to say if the subject cannot be opened. */
  notOpened: string;
  starters: Starters;
  attachments?: ReactNode;
  /** More notices. */
  children?: ReactNode;
}

export function ChatPanel(props: ChatPanelProps): ReactNode {
  const { subject, model, notOpened, starters, attachments, onReveal, onSettings, onReopen, children } = props;
  const text = useText();
  const { viewing, viewOnly } = useAccountText();
  const { connection, failure, conversation, undone } = useSubjectState(subject);
  const { chat } = useConversation(conversation);
  const input = useRef<ChatInputHandle>(null);
  const actions = useMemo(
    (): TurnActions => ({
      undo: (turn: Turn) => subject.undo(turn.id),
      reveal: onReveal,
      openModelSettings: onSettings,
    }),
    [subject, onReveal, onSettings],
  );

  const blank = connection === 'live' && chat.turns.length === 0;
  useEffect(() => {
    // On a touch screen this would raise the keyboard over the suggestions.
    if (blank && matchMedia('(hover: hover)').matches) input.current?.focus();
  }, [blank]);

  const suggestions = <Suggestions {...starters} onPick={(request) => input.current?.fill(request)} />;
  const notice = (
    <div className="chat-notices">
      {connection === 'reconnecting' && (
        <p className="chat-notice" role="status">
          <Spinner />
          {text.chat.reconnecting}
        </p>
      )}
      {connection === 'failed' && (
        <Problem title={notOpened} detail={failure}>
          <Button onClick={onReopen}>{text.reload}</Button>
        </Problem>
      )}
      {children}
      <Preparation status={model}>
        <Button onClick={onSettings}>{text.model.settings}</Button>
      </Preparation>
      {!canEdit() && <p className="chat-notice view-only">{viewOnly}</p>}
    </div>
  );
  return (
    <section className="chat-panel" aria-label={text.chat.title}>
      <AgentChatView
        {...{ conversation, undone, actions, notice, attachments }}
        readOnly={!canEdit()}
        cards={subject.api.cards}
        voice={{ transcription: model.transcribes && subject.api.transcription }}
        empty={
          connection !== 'failed' && (canEdit() ? suggestions : <Placeholder icon={MessagesSquare} {...viewing} />)
        }
        inputRef={input}
        accessories={
          <button type="button" className="model-name truncated" title={text.model.change} onClick={onSettings}>
            {model.model}
          </button>
        }
      />
    </section>
  );
}
