import { type ReactNode, type Ref, useMemo } from 'react';
import { ChatInputBar, type ChatInputBarProps, type ChatInputHandle } from './input/chat-input-bar.tsx';
import { ChatMessageList, type ChatMessageListProps, isRunning } from './messages/chat-message-list.tsx';

export interface ChatPaneProps extends ChatMessageListProps, Omit<ChatInputBarProps, 'running' | 'ref'> {
  inputRef?: Ref<ChatInputHandle>;
  /** Shown between the messages and the input, for news such as a lost connection. */
  notice?: ReactNode;
  /** Leaves out the input and the actions that change anything, for someone who may only read. */
  readOnly?: boolean;
}

/** The messages above the input. It draws the state that it is given, and starts nothing itself. */
export function ChatPane(props: ChatPaneProps): ReactNode {
  const { chat, pending, undone, actions, cards, empty, notice, inputRef, readOnly, ...input } = props;
  const offered = useMemo(() => (readOnly ? { reveal: actions?.reveal } : actions), [readOnly, actions]);
  return (
    <div className="mortise-chat">
      <ChatMessageList {...{ chat, pending, undone, cards, empty }} actions={offered} />
      {notice}
      {!readOnly && <ChatInputBar {...input} ref={inputRef} running={isRunning(props)} />}
    </div>
  );
}
