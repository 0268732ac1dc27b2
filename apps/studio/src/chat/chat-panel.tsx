import type { Change, Turn } from '@mortise/agent';
import { AgentChatView, type ChatInputHandle, Problem, type TurnActions, useConversation } from '@mortise/chat';
import type { ModelStatus } from '@mortise/server/api';
import { Plug, X } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { Button, IconButton, Spinner } from '../controls/buttons.tsx';
import { Preparation } from '../model/preparation.tsx';
import type { OpenPage } from '../pages/open-page.ts';
import { selectedNodes } from '../pages/selection.ts';
import { usePageState } from '../pages/use-page-state.ts';
import { useText } from '../preferences/preferences.ts';
import { SelectionChip } from './selection-chip.tsx';
import { Suggestions } from './suggestions.tsx';
import './chat-panel.css';

interface ChatPanelProps {
  page: OpenPage;
  model: ModelStatus;
  onReveal(change: Change): void;
  onSettings(): void;
  onHistory(): void;
  /** Opens the page again, or another if it is gone. */
  onReopen(): void;
}

export function ChatPanel({ page, model, onReveal, onSettings, onHistory, onReopen }: ChatPanelProps): ReactNode {
  const text = useText();
  const { connection, failure, conversation, visit, undone, selection, page: committed } = usePageState(page);
  const { chat } = useConversation(conversation);
  const input = useRef<ChatInputHandle>(null);
  const selected = selectedNodes(page.copy, selection);
  const actions = useMemo(
    (): TurnActions => ({
      undo: (turn: Turn) => page.undo(turn.id),
      reveal: onReveal,
      openModelSettings: onSettings,
    }),
    [page, onReveal, onSettings],
  );

  const blank = connection === 'live' && chat.turns.length === 0;
  useEffect(() => {
    // On a touch screen this would raise the keyboard over the suggestions.
    if (blank && matchMedia('(hover: hover)').matches) input.current?.focus();
  }, [blank]);

  const suggestions = <Suggestions page={committed} onPick={(request) => input.current?.fill(request)} />;
  const chips = selected.map((node) => (
    <SelectionChip key={node.id} node={node} onRemove={() => page.select(selection.filter((id) => id !== node.id))} />
  ));
  const notice = (
    <div className="chat-notices">
      {connection === 'reconnecting' && (
        <p className="chat-notice" role="status">
          <Spinner />
          {text.chat.reconnecting}
        </p>
      )}
      {connection === 'failed' && (
        <Problem title={text.pages.notOpened} detail={failure}>
          <Button onClick={onReopen}>{text.reload}</Button>
        </Problem>
      )}
      {visit && (
        <div className="chat-notice visit" role="status">
          <Plug />
          <span>{text.history.visit(visit.client, visit.changes)}</span>
          <Button data-quiet onClick={onHistory}>
            {text.history.review}
          </Button>
          <IconButton icon={X} label={text.close} onClick={() => page.dismissVisit()} />
        </div>
      )}
      <Preparation status={model}>
        <Button onClick={onSettings}>{text.model.settings}</Button>
      </Preparation>
    </div>
  );
  return (
    <section className="chat-panel" aria-label={text.chat.title}>
      <AgentChatView
        {...{ conversation, undone, actions, notice }}
        cards={page.api.cards}
        voice={{ transcription: model.transcribes && page.api.transcription }}
        empty={connection !== 'failed' && suggestions}
        inputRef={input}
        attachments={chips.length > 0 && chips}
        accessories={
          <button type="button" className="model-name truncated" title={text.model.change} onClick={onSettings}>
            {model.model}
          </button>
        }
      />
    </section>
  );
}
