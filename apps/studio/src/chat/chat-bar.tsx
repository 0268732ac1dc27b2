import { MessagesSquare, PanelLeft } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import { Choice } from '../controls/choice.tsx';
import { useText } from '../preferences/preferences.ts';
import { ConversationsDialog } from './conversations-dialog.tsx';
import { NewConversationButton } from './new-conversation-button.tsx';
import type { ChatSubject } from './subject.ts';

/** A phone has room for one of the two. */
export type Pane = 'chat' | 'canvas';

export interface ShellControls {
  pane: Pane;
  onPane(pane: Pane): void;
  onDrawer(): void;
}

/** The bar over the chat, which names what is open. */
export function ChatBar(props: ShellControls & { subject: ChatSubject; name: string }): ReactNode {
  const { subject, name, pane, onPane, onDrawer } = props;
  const text = useText();
  const [isListing, setListing] = useState(false);
  useEffect(() => {
    document.title = `${name} · Mortise`;
  }, [name]);
  return (
    <>
      <header className="bar page-bar">
        <IconButton className="drawer-button" icon={PanelLeft} label={text.pages.title} onClick={onDrawer} />
        <h1 className="truncated">{name}</h1>
        <Choice
          label={text.view}
          value={pane}
          onChange={onPane}
          options={[
            { value: 'chat', label: text.chat.title },
            { value: 'canvas', label: text.canvas.title },
          ]}
        />
        <IconButton icon={MessagesSquare} label={text.conversations.title} onClick={() => setListing(true)} />
        <NewConversationButton subject={subject} />
      </header>
      {isListing && <ConversationsDialog subject={subject} onClose={() => setListing(false)} />}
    </>
  );
}
