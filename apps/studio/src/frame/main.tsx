import { type ColorScheme, type FormValues, PageRenderer } from '@mortise/materials';
import { applyPatch, type Page, pageHref } from '@mortise/pages';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { openBridge } from '../bridge/frame-end.ts';
import { interceptLinks, removePeerConnections } from './confine.ts';
import { Drafts } from './drafts.ts';
import { serveEditor } from './editing.ts';
import { Fold } from './fold.ts';
import type { FrameMessage, StudioMessage } from './protocol.ts';
import { reveal } from './reveal.ts';
import { Selection } from './selection.ts';
import './frame.css';

// The studio's address is not known here. Whoever embeds the frame hears only of the page that it sent itself.
function send(message: FrameMessage): void {
  parent.postMessage(message, '*');
}

function onSubmit(values: FormValues): void {
  send({ type: 'submitted', values });
}

function onNavigate(name: string): void {
  send({ type: 'navigate', href: pageHref(name) });
}

const host = { data: openBridge(), onSubmit, onNavigate };
const container = document.getElementById('frame-page') as HTMLElement;
const outlines = document.getElementById('frame-outlines') as HTMLElement;
const root = createRoot(container);
const selection = new Selection(container, outlines, (ids) => send({ type: 'selected', ids }));
const drafts = new Drafts();
const fold = new Fold(draw);
let page: Page;
let colorScheme: ColorScheme | undefined;

function draw(): void {
  flushSync(() => root.render(<PageRenderer page={fold.apply(page)} colorScheme={colorScheme} {...host} />));
}

function receive(message: StudioMessage): void {
  switch (message.type) {
    case 'show':
      page = message.page ?? (applyPatch(page, message.patch) as Page);
      colorScheme = message.colorScheme;
      draw();
      fold.reach(message.draftIds);
      fold.fill();
      // The scroll bar belongs to the document, and should match the page and not the studio.
      document.documentElement.style.colorScheme = (container.firstElementChild as HTMLElement).style.colorScheme;
      drafts.show(message.draftIds);
      break;
    case 'select':
      fold.reach(message.ids);
      selection.set(message.ids);
      break;
    case 'reveal':
      fold.reach(message.ids);
      reveal(message.ids);
      break;
  }
}

// Without the sandbox, page code would run with the server's origin, where the studio keeps its token.
if (window.origin !== 'null')
  throw new Error('The page frame runs only in an iframe with sandbox="allow-scripts allow-forms".');

removePeerConnections();
interceptLinks(
  (href) => send({ type: 'navigate', href }),
  () => fold.reach(),
);
serveEditor(selection, drafts);
addEventListener('message', (event: MessageEvent<StudioMessage>) => {
  if (event.source === parent) receive(event.data);
});
send({ type: 'ready' });
