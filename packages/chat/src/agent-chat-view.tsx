import type { ReactNode, Ref } from 'react';
import { ChatInputBar, type ChatInputBarProps, type ChatInputHandle } from './input/chat-input-bar.tsx';
import { ChatMessageList, type ChatMessageListProps, isRunning } from './messages/chat-message-list.tsx';

export interface AgentChatViewProps extends ChatMessageListProps, Omit<ChatInputBarProps, 'running' | 'ref'> {
  inputRef?: Ref<ChatInputHandle>;
  /** Shown between the messages and the input, for news such as a lost connection. */
  notice?: ReactNode;
}

/** The whole chat. It fills its parent, draws the state that it is given, and starts nothing itself. */
export function AgentChatView(props: AgentChatViewProps): ReactNode {
  const { onSend, onStop, attachments, accessories, inputRef, notice, ...list } = props;
  return (
    <div className="mortise-chat">
      <ChatMessageList {...list} />
      {notice}
      <ChatInputBar ref={inputRef} running={isRunning(list)} {...{ onSend, onStop, attachments, accessories }} />
    </div>
  );
}
