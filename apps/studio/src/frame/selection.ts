import { elementsOf, nodeIdAt } from './node-elements.ts';

const labelHeight = 20;
/** Between a node and its outline. */
const margin = 3;

/** Outlines the nodes that are selected, and those that a turn changed. It only listens to clicks, so inputs and buttons keep working. */
export class Selection {
  #ids: string[] = [];
  #marked: string[] = [];
  #zoom = 1;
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

  mark(ids: string[]): void {
    this.#marked = ids;
    this.#redraw();
  }

  /** The studio may scale the frame down, and outlines keep their size on the screen. */
  setZoom(zoom: number): void {
    this.#zoom = zoom;
    this.#layer.style.setProperty('--pixel', `${1 / zoom}px`);
    this.#redraw();
  }

  #redraw = (): void => {
    this.#frameRequest ||= requestAnimationFrame(() => {
      this.#frameRequest = 0;
      const marks = elementsOf(this.#marked).flatMap((element) => outline(element, 'mark'));
      const selected = elementsOf(this.#ids).flatMap((element) => outline(element, 'div', labelHeight / this.#zoom));
      this.#layer.replaceChildren(...marks, ...selected);
    });
  };
}

/** Outlines lie over the page, where they cannot change its layout or be clipped by it. */
function outline(element: HTMLElement, tag: 'div' | 'mark', labelRoom?: number): HTMLElement[] {
  const bounds = element.getBoundingClientRect();
  if (bounds.width === 0 || bounds.bottom < 0 || bounds.top > innerHeight) return [];
  const { clientWidth } = document.documentElement;
  const gap = bounds.width >= clientWidth ? 0 : margin;
  const top = bounds.top - gap;

  const box = document.createElement(tag);
  box.style.cssText = `top: ${top}px; left: ${bounds.left - gap}px; width: ${bounds.width + 2 * gap}px; height: ${bounds.height + 2 * gap}px`;
  if (labelRoom === undefined) return [box];

  const label = document.createElement('span');
  label.textContent = element.dataset.component ?? '';
  label.style.top = `${top >= labelRoom ? -labelRoom : Math.max(0, -top)}px`;
  box.append(label);
  return [box];
}
