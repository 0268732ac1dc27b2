import type { ChatState } from '@mortise/agent';
import { ArrowDown } from 'lucide-react';
import { type ReactNode, useLayoutEffect } from 'react';
import { useLabels } from '../labels/labels-context.ts';
import type { TurnActions, UndoOutcome } from '../outcome/turn-actions.ts';
import { MessageBubble } from './message-bubble.tsx';
import { TurnView } from './turn-view.tsx';
import { TypingDots } from './typing-dots.tsx';
import { useFollowEnd } from './use-follow-end.ts';

export interface ChatMessageListProps {
  chat: ChatState;
  /** A message that was sent, and whose run has not started yet. */
  pending?: string;
  /** The turns that were undone, by id. */
  undone?: Readonly<Record<string, UndoOutcome>>;
  /** Keep this object the same between renders, and finished turns are not drawn again. */
  actions?: TurnActions;
  /** Shown while there are no messages. */
  empty?: ReactNode;
}

export function isRunning({ chat, pending }: Pick<ChatMessageListProps, 'chat' | 'pending'>): boolean {
  const last = chat.turns.at(-1);
  return pending !== undefined || (last !== undefined && !last.end);
}

export function ChatMessageList({ chat, pending, undone, actions, empty }: ChatMessageListProps): ReactNode {
  const labels = useLabels();
  const { scroller, following, follow } = useFollowEnd();
  const running = isRunning({ chat, pending });
  const firstTurn = chat.turns[0]?.id;

  // Another conversation opens at its end.
  useLayoutEffect(follow, [firstTurn]);
  useLayoutEffect(() => {
    if (pending !== undefined) follow();
  }, [pending, follow]);

  return (
    <div className="mortise-messages">
      <div ref={scroller} className="mortise-scroller">
        <div className="mortise-turns" role="log" aria-label={labels.conversation} aria-busy={running}>
          {chat.turns.map((turn, index) => (
            <TurnView
              key={turn.id}
              turn={turn}
              undone={undone?.[turn.id]}
              actions={actions}
              latest={index === chat.turns.length - 1 && pending === undefined}
              locked={running}
            />
          ))}
          {pending !== undefined && (
            <div className="mortise-turn">
              <MessageBubble from="user" text={pending} />
              <TypingDots />
            </div>
          )}
          {firstTurn === undefined && !running && empty}
        </div>
      </div>
      {!following && (
        <button type="button" className="mortise-jump" aria-label={labels.jumpToLatest} onClick={follow}>
          <ArrowDown />
        </button>
      )}
    </div>
  );
}
