import type { AgentRuntime } from '@mortise/agent';
import { type ReactNode, useEffect, useMemo } from 'react';
import { ChatPane, type ChatPaneProps } from './chat-pane.tsx';
import { browserStorage } from './conversation/browser-storage.ts';
import type { Conversation } from './conversation/conversation.ts';
import { RuntimeConversation } from './conversation/runtime-conversation.ts';
import { useLabels } from './labels/labels-context.ts';
import { isRunning } from './messages/chat-message-list.tsx';
import { Greeting } from './messages/greeting.tsx';
import { TypingDots } from './messages/typing-dots.tsx';
import { Problem } from './outcome/problem.tsx';
import type { TurnActions } from './outcome/turn-actions.ts';
import { useConversation } from './store/use-conversation.ts';

export type ChatOptions = Omit<ChatPaneProps, 'chat' | 'pending' | 'onSend' | 'onStop'>;

interface RuntimeChatProps extends ChatOptions {
  runtime: AgentRuntime;
  /** Keeps the conversation in this browser under this name. Without it, nothing is stored. */
  storageKey?: string;
}

interface ConversationChatProps extends ChatOptions {
  conversation: Conversation;
}

export type AgentChatViewProps = RuntimeChatProps | ConversationChatProps | ChatPaneProps;

/** The whole chat, filling its parent. Give it a `runtime`, any `conversation`, or a `chat` state that you keep. */
export function AgentChatView(props: AgentChatViewProps): ReactNode {
  if ('runtime' in props) return <RuntimeChat {...props} />;
  return 'conversation' in props ? <ConversationChat {...props} /> : <ChatPane {...props} />;
}

function RuntimeChat({ runtime, storageKey, ...options }: RuntimeChatProps): ReactNode {
  const conversation = useMemo(
    () => new RuntimeConversation(runtime, { storage: storageKey ? browserStorage(storageKey) : undefined }),
    [runtime, storageKey],
  );
  // Nobody else holds this conversation, so a run that outlived the view could be neither seen nor stopped.
  useEffect(() => () => void (isRunning(conversation.state) && conversation.stop()), [conversation]);
  return <ConversationChat conversation={conversation} {...options} />;
}

function ConversationChat({
  conversation,
  actions,
  notice,
  empty = <Greeting />,
  ...options
}: ConversationChatProps): ReactNode {
  const labels = useLabels();
  const { chat, pending, loading, problem } = useConversation(conversation);
  const allActions = useMemo(
    (): TurnActions => ({
      retry: (turn) => conversation.resend(turn.id),
      continue: conversation.continue?.bind(conversation),
      resend: (turn, request) => conversation.resend(turn.id, request),
      answer: (callId, answer) => conversation.answer(callId, answer),
      sendCardEvent: (event) => conversation.sendCardEvent(event),
      ...actions,
    }),
    [conversation, actions],
  );
  const cards = useMemo(() => ({ mcp: conversation.mcp, ...options.cards }), [conversation, options.cards]);
  return (
    <ChatPane
      {...options}
      {...{ chat, pending, cards }}
      images={options.images ?? true}
      actions={allActions}
      empty={loading ? <TypingDots /> : empty}
      notice={
        <>
          {notice}
          {problem && (
            <div className="mortise-input">
              <Problem title={labels.failed} detail={problem} />
            </div>
          )}
        </>
      }
      onSend={(content, images) => conversation.send({ content, images })}
      onStop={() => conversation.stop()}
    />
  );
}
