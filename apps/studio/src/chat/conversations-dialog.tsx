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
import { useText } from '../preferences/preferences.ts';
import { type ChatSubject, useSubjectState } from './subject.ts';

const ICONS = { idle: <MessageSquare />, running: <Spinner />, waiting: <ShieldAlert /> };

/** A subject's conversations, to search, reopen, rename and delete. */
export function ConversationsDialog({ subject, onClose }: { subject: ChatSubject; onClose(): void }): ReactNode {
  const text = useText();
  const { conversation } = useSubjectState(subject);
  const [search, setSearch] = useState('');
  const [batches, setBatches] = useState(1);
  const [deleting, setDeleting] = useState<ConversationSummary>();
  const attempt = useAttempt();
  const { value, failure, reload } = useLoaded(
    useCallback(() => find(subject, search, batches), [subject, search, batches]),
  );
  const rename = (id: string, title: string): Promise<void> =>
    attempt.run(() => subject.api.renameConversation(id, title).then(reload));
  const remove = async (id: string): Promise<void> => {
    await subject.api.deleteConversation(id);
    if (id === conversation.id) subject.openConversation();
    reload();
  };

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
                  if (item.id !== conversation.id) subject.openConversation(item.id);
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
              onDelete={() => remove(deleting.id)}
              onClose={() => setDeleting(undefined)}
            />
          )}
        </div>
      )}
    </Dialog>
  );
}

async function find(
  subject: ChatSubject,
  search: string,
  batches: number,
  cursor?: string,
): Promise<{ conversations: ConversationSummary[]; next?: string }> {
  if (!subject.about) return { conversations: [] };
  const first = await subject.api.listConversations({ ...subject.about, search, cursor });
  if (batches === 1 || !first.next) return first;
  const rest = await find(subject, search, batches - 1, first.next);
  return { ...rest, conversations: [...first.conversations, ...rest.conversations] };
}
