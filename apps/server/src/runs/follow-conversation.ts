import type { Commit } from '@mortise/agent/documents';
import type { PageOperation } from '@mortise/pages';
import type { StreamEvent } from '../api/schemas.ts';
import type { Conversation } from '../store/event-rows.ts';
import type { Notice } from '../store/notifier.ts';
import { type NumberedEvent, remainderAfter, spanOf } from '../store/numbering.ts';
import type { Workspace } from '../store/store.ts';

/** The last event and the last commit that a reader has. */
export interface Position {
  after: number;
  revision: number;
}

/** The revision of a reader who wants no commits: the highest that the store can hold. */
export const PAST_EVERY_COMMIT = 2 ** 31 - 1;

type News = Extract<Notice, { type: 'events' | 'commit' }>;

const EVENTS_PER_READ = 200;
const COMMITS_PER_READ = 20;
/** A reader further behind than this is served from the store, so its slowness costs no memory. */
const INBOX_SIZE = 32;
const HEARTBEAT_MS = 20_000;

/**
 * A conversation's events and its page's commits from a position on, each exactly once: first what is stored,
 * then `synced`, then the rest as it happens. An empty batch is a heartbeat. It ends on `signal`, or on deletion.
 */
export async function* followConversation(
  workspace: Workspace,
  conversation: Conversation,
  start: Position,
  signal: AbortSignal,
): AsyncGenerator<StreamEvent[]> {
  const position = { ...start };
  const inbox: News[] = [];
  let behind = false;
  let deleted = false;
  let wake = (): void => {};
  const rouse = (): void => wake();

  const unsubscribe = workspace.conversations.subscribe(conversation, (notice) => {
    if (notice.type === 'deleted') deleted = true;
    else if (notice.type === 'missed') behind = true;
    else if (notice.type !== 'events' && notice.type !== 'commit') return;
    else if (inbox.length < INBOX_SIZE) inbox.push(notice);
    else behind = true;
    wake();
  });
  const heartbeat = setInterval(rouse, HEARTBEAT_MS);
  signal.addEventListener('abort', rouse);
  try {
    yield* readStored(workspace, conversation, position);
    const { pageId } = conversation;
    const ofPage = pageId === null ? [] : await workspace.pages.undoneRuns(pageId);
    const others = [workspace.tables.log, workspace.workflows].map((log) =>
      log.undoneRuns(conversation.conversationId),
    );
    const undone = new Set([...ofPage, ...(await Promise.all(others)).flat()]);
    yield [{ event: 'synced', data: { undone: [...undone] } }];
    while (!deleted) {
      const news = inbox.shift();
      if (behind || (news && skipsAhead(position, news))) {
        behind = false;
        inbox.length = 0;
        yield* readStored(workspace, conversation, position);
      } else if (news) {
        yield news.type === 'events' ? takeEvents(position, news.events) : takeCommits(position, [news.commit]);
      } else if (signal.aborted) {
        return;
      } else {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        if (inbox.length === 0) yield [];
      }
    }
  } finally {
    unsubscribe();
    clearInterval(heartbeat);
    signal.removeEventListener('abort', rouse);
  }
}

async function* readStored(
  { pages, conversations }: Workspace,
  conversation: Conversation,
  position: Position,
): AsyncGenerator<StreamEvent[]> {
  for (;;) {
    // Commits are read after the events and sent before them, so none can trail the end of its tool call.
    const events = await conversations.events(conversation, position.after, EVENTS_PER_READ);
    while (conversation.pageId !== null) {
      const commits = await pages.commitsAfter(conversation.pageId, position.revision, COMMITS_PER_READ);
      if (commits.length > 0) yield takeCommits(position, commits);
      if (commits.length < COMMITS_PER_READ) break;
    }
    if (events.length > 0) yield takeEvents(position, events);
    if (events.length < EVENTS_PER_READ) return;
  }
}

/** Notices may be lost or overtake each other. The store then has what came between. */
function skipsAhead(position: Position, news: News): boolean {
  if (news.type === 'commit') return news.commit.revision > position.revision + 1;
  const [first] = news.events;
  return first !== undefined && first.seq - spanOf(first.event) > position.after;
}

function takeEvents(position: Position, events: NumberedEvent[]): StreamEvent[] {
  const unseen = remainderAfter(position.after, events);
  position.after = unseen.at(-1)?.seq ?? position.after;
  return unseen.map(({ seq, event }) => ({ event: 'agent', id: seq, data: event }));
}

function takeCommits(position: Position, commits: Commit<PageOperation>[]): StreamEvent[] {
  const unseen = commits.filter(({ revision }) => revision > position.revision);
  position.revision = unseen.at(-1)?.revision ?? position.revision;
  return unseen.map((commit) => ({ event: 'commit', data: commit }));
}
