import { isNode, type Page, walkNodes } from '@mortise/pages';

/** A page with fewer nodes than this is always drawn whole. */
const LARGE = 1000;
const FIRST_NODES = 80;

/** Draws a large page from the top, only as far down as the person has gone, so that opening it is quick at any size. */
export class Fold {
  /** How many of the page's children are drawn. */
  #count: number | undefined;
  #page: Page | undefined;
  readonly #redraw: () => void;

  constructor(redraw: () => void) {
    this.#redraw = redraw;
    for (const type of ['scroll', 'resize']) addEventListener(type, () => this.fill(), { passive: true });
  }

  /** The part of a page that is to be drawn. */
  apply(page: Page): Page {
    this.#page = page;
    this.#count ??= firstCount(page);
    const { children } = page;
    if (Array.isArray(children) && children.length > this.#count) {
      return { ...page, children: children.slice(0, this.#count) };
    }
    if (Array.isArray(children) && children.length > 0) this.#count = Number.POSITIVE_INFINITY;
    // An empty page may only be waiting for the stored one.
    else this.#count = undefined;
    return page;
  }

  /** Draws on until there is a screen to spare below the view. */
  fill(): void {
    while (this.#isFolded() && document.body.scrollHeight < scrollY + 2 * innerHeight) this.#draw(2);
  }

  /** Draws the rest, unless these nodes are drawn already. With no ids, draws it anyway. */
  reach(ids?: string[]): void {
    if (!this.#isFolded() || ids?.length === 0) return;
    const drawn = new Set(Array.from(walkNodes(this.apply(this.#page as Page)), ({ id }) => id));
    if (!ids?.every((id) => drawn.has(id))) this.#draw(Number.POSITIVE_INFINITY);
  }

  #isFolded(): boolean {
    return Number.isFinite(this.#count);
  }

  #draw(factor: number): void {
    this.#count = (this.#count as number) * factor;
    this.#redraw();
  }
}

function firstCount({ children }: Page): number {
  let [nodes, count] = [0, 0];
  for (const child of Array.isArray(children) ? children : []) {
    if (nodes < FIRST_NODES) count++;
    nodes += isNode(child) ? [...walkNodes(child)].length : 1;
    if (nodes >= LARGE) return count;
  }
  return Number.POSITIVE_INFINITY;
}
