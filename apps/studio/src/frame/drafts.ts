import { elementsOf, nodeIdAt } from './node-elements.ts';

const scrollKeys = new Set(['ArrowUp', 'ArrowDown', 'PageUp', 'PageDown', 'Home', 'End', ' ']);
/** Left below the newest node, so that the next one arrives in view. */
const roomBelow = 96;

/** Fades in the nodes that are being written, and keeps the newest in view until the person takes over. */
export class Drafts {
  /** Set while the person is at work on a node, which must not be scrolled from under them. */
  holdsStill = false;
  #seen = new Set<string>();
  #following = true;

  constructor() {
    const letGo = (): void => this.letGo();
    // A scroll event cannot say who caused it, so these listen for the causes. The last is a press on the scroll bar.
    addEventListener('wheel', letGo, { passive: true });
    addEventListener('touchmove', letGo, { passive: true });
    addEventListener('keydown', (event) => scrollKeys.has(event.key) && letGo());
    addEventListener('mousedown', (event) => event.target === document.documentElement && letGo());
  }

  letGo(): void {
    this.#following = false;
  }

  /** Call once the nodes are in the document. */
  show(ids: string[]): void {
    if (this.#seen.size === 0) this.#following = true;
    const arrived = new Set(ids.filter((id) => !this.#seen.has(id)));
    this.#seen = new Set(ids);
    document.documentElement.toggleAttribute('data-drafting', ids.length > 0);

    const elements = elementsOf(arrived);
    for (const element of elements) {
      // One that arrives with its parent already fades with it.
      if (!arrived.has(nodeIdAt(element.parentElement) ?? ''))
        element.animate({ opacity: [0, 1] }, { duration: 360, easing: 'ease-out' });
    }
    const newest = elements.at(-1);
    if (newest && this.#following && !this.holdsStill) follow(newest);
  }
}

function follow(element: HTMLElement): void {
  const { top, bottom } = element.getBoundingClientRect();
  const overshoot = bottom + roomBelow - innerHeight;
  if (top < 0 || overshoot > 0)
    scrollBy({ top: top < 0 ? top - roomBelow : Math.min(overshoot, Math.max(0, top - roomBelow)) });
}
