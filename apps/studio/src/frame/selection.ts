import { elementsOf, nodeIdAt } from './node-elements.ts';

const labelHeight = 20;
/** Between a node and its outline. */
const margin = 3;

/** Which nodes are selected. It only listens to clicks, so inputs and buttons keep working. */
export class Selection {
  #ids: string[] = [];
  #layer: HTMLElement;
  #frameRequest = 0;

  constructor(page: HTMLElement, layer: HTMLElement, onChange: (ids: string[]) => void) {
    this.#layer = layer;
    const choose = (ids: string[]): void => {
      if (ids.length === this.#ids.length && ids.every((id, index) => id === this.#ids[index])) return;
      this.set(ids);
      onChange(ids);
    };

    // On the way down, before a handler can remove what was clicked.
    addEventListener(
      'click',
      (event) => {
        // Keys and scripts cause clicks too, as Enter in a field does on the submit button. Those have no detail.
        if (event.detail === 0) return;
        // A label would pass the click on to its input, and the second click would undo the first.
        if (event.shiftKey) event.preventDefault();
        const id = nodeIdAt(event.target);
        if (id === undefined) choose([]);
        else if (!event.shiftKey) choose([id]);
        else choose(this.#ids.includes(id) ? this.#ids.filter((other) => other !== id) : [...this.#ids, id]);
      },
      { capture: true },
    );
    // Shift would also select all the text since the last click.
    addEventListener('mousedown', (event) => {
      if (event.shiftKey && event.target !== document.activeElement) event.preventDefault();
    });
    addEventListener('keydown', (event) => {
      if (event.key === 'Escape' && !event.isComposing) choose([]);
    });

    addEventListener('scroll', this.#redraw, { capture: true, passive: true });
    addEventListener('resize', this.#redraw);
    new ResizeObserver(this.#redraw).observe(page);
    new MutationObserver(this.#redraw).observe(page, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
  }

  set(ids: string[]): void {
    this.#ids = ids;
    this.#redraw();
  }

  #redraw = (): void => {
    this.#frameRequest ||= requestAnimationFrame(() => {
      this.#frameRequest = 0;
      this.#layer.replaceChildren(...elementsOf(this.#ids).flatMap(outline));
    });
  };
}

/** Outlines lie over the page, where they cannot change its layout or be clipped by it. */
function outline(element: HTMLElement): HTMLElement[] {
  const bounds = element.getBoundingClientRect();
  if (bounds.width === 0 || bounds.bottom < 0 || bounds.top > innerHeight) return [];
  const { clientWidth } = document.documentElement;
  const gap = bounds.width >= clientWidth ? 0 : margin;
  const top = bounds.top - gap;

  const label = document.createElement('span');
  label.textContent = element.dataset.component ?? '';
  label.style.top = `${top >= labelHeight ? -labelHeight : Math.max(0, -top)}px`;

  const box = document.createElement('div');
  box.style.cssText = `top: ${top}px; left: ${bounds.left - gap}px; width: ${bounds.width + 2 * gap}px; height: ${bounds.height + 2 * gap}px`;
  box.append(label);
  return [box];
}
