import { type ConversationSummary, Problem, useAttempt, useConversation } from '@mortise/chat';
import { MessageSquarePlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import { useText } from '../preferences/preferences.ts';
import { type ChatSubject, useSubjectState } from './subject.ts';

export function NewConversationButton({ subject }: { subject: ChatSubject }): ReactNode {
  const text = useText();
  const state = useSubjectState(subject);
  const { chat } = useConversation(state.conversation);
  const attempt = useAttempt();
  const start = async (): Promise<void> => {
    const { id } = await subject.api.json<ConversationSummary>('POST', '/conversations', subject.about);
    subject.openConversation(id);
  };
  return (
    <>
      <IconButton
        writes
        icon={MessageSquarePlus}
        label={text.chat.startOver}
        disabled={attempt.busy || state.connection !== 'live' || chat.turns.length === 0}
        onClick={() => attempt.run(start)}
      />
      {attempt.failure && (
        <div popover="auto" className="chat-failure" ref={showPopover}>
          <Problem title={text.chat.notStartedOver} detail={attempt.failure} />
        </div>
      )}
    </>
  );
}

function showPopover(popover: HTMLElement | null): void {
  popover?.showPopover();
}
