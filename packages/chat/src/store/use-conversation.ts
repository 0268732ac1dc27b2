import { useCallback, useSyncExternalStore } from 'react';
import type { Conversation, ConversationState } from '../conversation/conversation.ts';

/** A conversation's state, once a frame. A render for every delta of a fast stream would exceed React's limit. */
export function useConversation(conversation: Conversation): ConversationState {
  const subscribe = useCallback(
    (render: () => void): (() => void) => {
      let frame = 0;
      const unsubscribe = conversation.subscribe(() => {
        frame ||= requestAnimationFrame(() => {
          frame = 0;
          render();
        });
      });
      return () => {
        cancelAnimationFrame(frame);
        unsubscribe();
      };
    },
    [conversation],
  );
  const read = (): ConversationState => conversation.state;
  return useSyncExternalStore(subscribe, read, read);
}
