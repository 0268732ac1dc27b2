import { Problem, useAttempt, useConversation } from '@mortise/chat';
import { MessageSquarePlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import type { OpenPage } from '../pages/open-page.ts';
import { usePageState } from '../pages/use-page-state.ts';
import { useText } from '../preferences/preferences.ts';

export function NewConversationButton({ page }: { page: OpenPage }): ReactNode {
  const text = useText();
  const state = usePageState(page);
  const { chat } = useConversation(state.conversation);
  const attempt = useAttempt();
  return (
    <>
      <IconButton
        icon={MessageSquarePlus}
        label={text.chat.startOver}
        disabled={attempt.busy || state.connection !== 'live' || chat.turns.length === 0}
        onClick={() => attempt.run(() => page.startConversation())}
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
