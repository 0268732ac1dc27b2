import { type ConversationSummary, Problem, useAttempt } from '@mortise/chat';
import { MessageSquare, MessagesSquare, ShieldAlert } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { Button, Spinner } from '../controls/buttons.tsx';
import { DeleteDialog } from '../controls/delete-dialog.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { ItemRow } from '../controls/item-row.tsx';
import { Loading, Placeholder } from '../controls/placeholder.tsx';
import { Time } from '../controls/time.tsx';
import { useLoaded } from '../controls/use-loaded.ts';
import type { OpenPage } from '../pages/open-page.ts';
import { usePageState } from '../pages/use-page-state.ts';
import { useText } from '../preferences/preferences.ts';

const ICONS = { idle: <MessageSquare />, running: <Spinner />, waiting: <ShieldAlert /> };

/** A page's conversations, to search, reopen, rename and delete. */
export function ConversationsDialog({ page, onClose }: { page: OpenPage; onClose(): void }): ReactNode {
  const text = useText();
  const { conversation } = usePageState(page);
  const [search, setSearch] = useState('');
  const [batches, setBatches] = useState(1);
  const [deleting, setDeleting] = useState<ConversationSummary>();
  const attempt = useAttempt();
  const { value, failure, reload } = useLoaded(useCallback(() => find(page, search, batches), [page, search, batches]));
  const rename = (id: string, title: string): Promise<void> =>
    attempt.run(() => page.api.renameConversation(id, title).then(reload));

  return (
    <Dialog title={text.conversations.title} onClose={onClose}>
      {(close) => (
        <div className="item-list conversations">
          <input
            type="search"
            className="field"
            aria-label={text.conversations.search}
            placeholder={text.conversations.search}
            maxLength={200}
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          {failure && <Problem title={text.notLoaded} detail={failure} />}
          {attempt.failure && <Problem title={text.notSaved} detail={attempt.failure} />}
          {!value && !failure && <Loading />}
          {value?.conversations.length === 0 && (
            <Placeholder
              icon={MessagesSquare}
              {...(search.trim() ? text.conversations.noMatch : text.conversations.none)}
            />
          )}
          <ul>
            {value?.conversations.map((item) => (
              <ItemRow
                key={item.id}
                icon={ICONS[item.status]}
                name={item.title}
                nameLabel={text.conversations.name}
                note={item.status === 'idle' ? <Time at={item.updatedAt} /> : text.conversations[item.status]}
                current={item.id === conversation.id}
                onOpen={() => {
                  if (item.id !== conversation.id) page.openConversation(item.id);
                  close();
                }}
                onRename={(title) => rename(item.id, title)}
                onDelete={() => setDeleting(item)}
              />
            ))}
          </ul>
          {value?.next && <Button onClick={() => setBatches(batches + 1)}>{text.conversations.more}</Button>}
          {deleting && (
            <DeleteDialog
              name={deleting.title}
              detail={text.conversations.deleteDetail}
              onDelete={() => page.deleteConversation(deleting.id).then(reload)}
              onClose={() => setDeleting(undefined)}
            />
          )}
        </div>
      )}
    </Dialog>
  );
}

async function find(
  page: OpenPage,
  search: string,
  batches: number,
  cursor?: string,
): Promise<{ conversations: ConversationSummary[]; next?: string }> {
  if (page.id === undefined) return { conversations: [] };
  const first = await page.api.listConversations({ pageId: page.id, search, cursor });
  if (batches === 1 || !first.next) return first;
  const rest = await find(page, search, batches - 1, first.next);
  return { ...rest, conversations: [...first.conversations, ...rest.conversations] };
}
