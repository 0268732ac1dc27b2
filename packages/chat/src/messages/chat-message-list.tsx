import type { ChatState } from '@mortise/agent';
import { ArrowDown } from 'lucide-react';
import { type ReactNode, useLayoutEffect } from 'react';
import type { ChatRequest } from '../conversation/conversation.ts';
import { useLabels } from '../labels/labels-context.ts';
import type { TurnActions, UndoOutcome } from '../outcome/turn-actions.ts';
import { RequestView } from './request-view.tsx';
import { type CardOptions, TurnView } from './turn-view.tsx';
import { TypingDots } from './typing-dots.tsx';
import { useFollowEnd } from './use-follow-end.ts';
import { useTurnWindow } from './use-turn-window.ts';

export interface ChatMessageListProps {
  chat: ChatState;
  /** A message that was sent, and whose run has not started yet. */
  pending?: string | ChatRequest;
  /** The turns that were undone, by id. */
  undone?: Readonly<Record<string, UndoOutcome>>;
  /** Keep this object and `cards` the same between renders, and finished turns are not drawn again. */
  actions?: TurnActions;
  cards?: CardOptions;
  /** Shown while there are no messages. */
  empty?: ReactNode;
}

export function isRunning({ chat, pending }: Pick<ChatMessageListProps, 'chat' | 'pending'>): boolean {
  const last = chat.turns.at(-1);
  return pending !== undefined || (last !== undefined && !last.end);
}

/** The turns of a conversation. A long one has only the part near the view in the page. */
export function ChatMessageList({ chat, pending, undone, actions, cards, empty }: ChatMessageListProps): ReactNode {
  const labels = useLabels();
  const { turns } = chat;
  const { scroller, following, follow } = useFollowEnd();
  const { rows, measure, keep } = useTurnWindow(turns, scroller, following);
  const running = isRunning({ chat, pending });
  const last = turns.at(-1);

  // A new turn comes into view, and another conversation opens at its end.
  useLayoutEffect(follow, [last?.id]);
  useLayoutEffect(() => {
    if (pending !== undefined) follow();
  }, [pending, follow]);

  return (
    <div className="mortise-messages">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={scroller} className="mortise-scroller" tabIndex={0}>
        <div
          className="mortise-turns"
          role="log"
          aria-label={labels.conversation}
          aria-busy={running && !last?.waitingFor}
          // Old turns that scroll into the page are not news.
          aria-live={following ? 'polite' : 'off'}
        >
          {rows.map(({ turn, index, gap }) => (
            <article
              key={turn.id}
              ref={measure}
              className="mortise-turn"
              style={{ marginTop: gap }}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={turns.length}
              onFocus={() => keep(turn, index)}
              onPointerUp={() => keep(turn, index)}
            >
              <TurnView
                {...{ turn, actions, cards }}
                undone={undone?.[turn.id]}
                latest={turn === last && pending === undefined}
                locked={running}
              />
            </article>
          ))}
          {pending !== undefined && (
            <div className="mortise-turn">
              <RequestView request={typeof pending === 'string' ? { content: pending } : pending} />
              <TypingDots />
            </div>
          )}
          {!last && !running && empty}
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
