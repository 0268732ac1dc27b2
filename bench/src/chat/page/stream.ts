import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

const DELTA = 20;

export const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

/** Lays the page out and lets other tasks run, but leaves it to the browser when to paint. */
function nextTask(): Promise<unknown> {
  document.body.getBoundingClientRect();
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => Object.assign(port1, { onmessage: resolve }));
}

const PACES = { 'laid out': nextTask, painted: nextFrame };
export type Pace = keyof typeof PACES;

/** Gives `show` a growing text. Each delta is laid out, or painted, before the next. */
export async function stream(text: string, pace: Pace, show: (soFar: string, delta: string) => void): Promise<void> {
  for (let start = 0; start < text.length; start += DELTA) {
    show(text.slice(0, start + DELTA), text.slice(start, start + DELTA));
    await PACES[pace]();
  }
}

/** Offers `streamAnswer(text, pace)` to the driver. It resolves once the last code block, if any, is coloured. */
export function offerRenderer(render: (text: string, streaming: boolean) => ReactNode): void {
  const view = document.querySelector('main') as HTMLElement;
  const content = view.appendChild(document.createElement('div'));
  // The end stays in view, as it does in a chat.
  view.style.overflow = 'auto';
  new ResizeObserver(() => view.scrollTo(0, view.scrollHeight)).observe(content);
  const root = createRoot(content);
  const isColoured = (block: Element): boolean =>
    new Set([...block.querySelectorAll('span')].slice(-40).map((span) => getComputedStyle(span).color)).size > 2;

  async function streamAnswer(text: string, pace: Pace): Promise<void> {
    await stream(text, pace, (soFar) => flushSync(() => root.render(render(soFar, true))));
    flushSync(() => root.render(render(text, false)));
    const unfinished = (): boolean => ![...view.querySelectorAll('pre')].slice(-1).every(isColoured);
    for (let frames = 0; frames < 10 || unfinished(); frames++) {
      if (frames > 2000) throw new Error('The code was never coloured.');
      await nextFrame();
    }
  }
  Object.assign(window, { streamAnswer });
}
