import { type DataRequest, isAddress, isWrite, linkedPage, type WorkflowCall } from '@mortise/pages';
import type { PublishedPage } from '@mortise/server/api';
import { TableListeners } from '../bridge/table-listeners.ts';
import { openViewer } from '../viewer/open-viewer.ts';
import './published.css';

// What a visitor loads. It shares the studio's origin, so the page itself runs only in the sandboxed viewer.

const english = {
  gone: 'This page is not published.',
  unreachable: 'The server did not answer. Try again.',
  unlinked: 'That page is not published.',
  open: 'Open this link?',
};
const chinese = {
  gone: '此页面未发布。',
  unreachable: '无法连接服务器，请重试。',
  unlinked: '该页面尚未发布。',
  open: '打开此链接？',
};
const text = navigator.language.startsWith('zh') ? chinese : english;

const slug = location.pathname.split('/')[2] ?? '';
const listeners = new TableListeners();
const tablesRead = new Set<string>();

async function ask<Answer>(route: 'page' | 'data' | 'workflow', body?: object): Promise<Answer> {
  const post = body && { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`/p/${slug}/${route}`, post).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok) return answer;
  if (route === 'page' && response?.status === 404) throw new Error(text.gone);
  throw new Error(answer?.error?.message ?? text.unreachable);
}

async function request(asked: DataRequest): Promise<never> {
  const answer = await ask<never>('data', asked);
  if (isWrite(asked)) listeners.announce(asked.table);
  else tablesRead.add(asked.table);
  return answer;
}

async function runWorkflow(call: WorkflowCall): Promise<unknown> {
  const { response } = await ask<{ response?: unknown }>('workflow', call);
  refreshTables();
  return response;
}

function refreshTables(): void {
  for (const table of tablesRead) listeners.announce(table);
}

function follow(href: string, { pages, addresses }: PublishedPage): void {
  const name = linkedPage(href);
  const path = pages.find(([linked]) => linked === name)?.[1];
  if (path) location.assign(path);
  else if (!navigator.userActivation.isActive) return;
  else if (name !== undefined) alert(text.unlinked);
  // An address that code put together could carry what the visitor typed, so the visitor sees it first.
  else if (isAddress(href) && (addresses.includes(href) || confirm(`${text.open}\n\n${href}`))) location.assign(href);
}

try {
  const published = await ask<PublishedPage>('page');
  const { frame } = openViewer({
    order: { type: 'show', page: published.page },
    query: { published: slug },
    data: { request, runWorkflow, subscribe: listeners.subscribe },
    onMessage: (message) => message.type === 'navigate' && follow(message.href, published),
  });
  frame.title = published.name || 'Mortise';
  document.title = frame.title;
  document.body.append(frame);
  // A visitor has no stream, so others' rows arrive on coming back to the tab.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) refreshTables();
  });
} catch (error) {
  document.body.append(Object.assign(document.createElement('p'), { textContent: (error as Error).message }));
}
