import { Plug, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../controls/buttons.tsx';
import type { OpenPage } from '../pages/open-page.ts';
import { isBlank } from '../pages/page-state.ts';
import { selectedNodes } from '../pages/selection.ts';
import { usePageState } from '../pages/use-page-state.ts';
import { useText } from '../preferences/preferences.ts';
import { type ChatControls, ChatPanel } from './chat-panel.tsx';
import { SelectionChip } from './selection-chip.tsx';

/** The chat about a page, with what is selected on it and what MCP clients have done to it. */
export function PageChat({
  page,
  onHistory,
  ...rest
}: ChatControls & { page: OpenPage; onHistory(): void }): ReactNode {
  const text = useText();
  const { visit, selection, page: committed } = usePageState(page);
  const chips = selectedNodes(page.copy, selection).map((node) => (
    <SelectionChip key={node.id} node={node} onRemove={() => page.select(selection.filter((id) => id !== node.id))} />
  ));
  return (
    <ChatPanel
      {...rest}
      subject={page}
      notOpened={text.pages.notOpened}
      starters={isBlank(committed) ? text.chat.start : text.chat.refine}
      attachments={chips.length > 0 && chips}
    >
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
    </ChatPanel>
  );
}
