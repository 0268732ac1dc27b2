import { type ColorScheme, PageRenderer } from '@mortise/materials';
import { pageHref } from '@mortise/pages';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { openBridge } from '../bridge/frame-end.ts';
import { interceptLinks, removePeerConnections } from '../frame/confine.ts';
import { inspect } from './inspect/inspect.ts';
import type { ViewerMessage, ViewerOrder } from './protocol.ts';

// The viewer is the page's frame without the editor: what a visitor gets, and what the agent's check looks at.

if (window.origin !== 'null') throw new Error('The viewer runs only in a sandboxed iframe.');

const send = (message: ViewerMessage): void => parent.postMessage(message, '*');
const follow = (href: string): void => send({ type: 'navigate', href });
const navigate = (name: string): void => follow(pageHref(name));
const container = document.getElementById('page') as HTMLElement;
const root = createRoot(container);
const bridge = openBridge();

async function carryOut({ type, page }: ViewerOrder): Promise<void> {
  function draw(colorScheme?: ColorScheme): void {
    flushSync(() => root.render(<PageRenderer {...{ page, colorScheme }} data={bridge} onNavigate={navigate} />));
    document.documentElement.style.colorScheme = (container.firstElementChild as HTMLElement).style.colorScheme;
  }
  if (type === 'show') draw();
  else send({ type: 'inspected', findings: await inspect({ container, draw, idle: bridge.idle }) });
}

removePeerConnections();
interceptLinks(follow);
addEventListener('message', (event: MessageEvent<ViewerOrder>) => {
  if (event.source === parent) void carryOut(event.data);
});
send({ type: 'ready' });
