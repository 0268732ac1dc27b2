import { type Box, type Hit, type NodeBox, type Point, TEXT_STYLES, type TextPlace } from './editing-protocol.ts';
import { elementsOf } from './node-elements.ts';

const NODE = '[data-node-id]';
const HIDDEN_TEXT = 'edited-text';

export function hitAt(at: Point): Hit {
  const elements: HTMLElement[] = [];
  const innermost = nodeAround(document.elementFromPoint(at.x, at.y)) ?? document.querySelector<HTMLElement>(NODE);
  for (let element = innermost; element; element = nodeAround(element.parentElement)) elements.push(element);

  let near: { element: HTMLElement; distance: number } | undefined;
  for (const element of innermost ? childrenOf(innermost) : []) {
    const { left, right, top, bottom, width } = element.getBoundingClientRect();
    const distance = Math.hypot(Math.max(left - at.x, 0, at.x - right), Math.max(top - at.y, 0, at.y - bottom));
    if (width > 0 && distance < (near?.distance ?? Number.POSITIVE_INFINITY)) near = { element, distance };
  }
  const gutter = innerWidth - document.documentElement.clientWidth;
  return { path: elements.map(measure), near: near && measure(near.element), gutter };
}

/** Scrolls what the wheel would, were the frame not covered. */
export function scrollAt(at: Point, by: Point): void {
  const movement = { left: by.x, top: by.y, behavior: 'instant' } as const;
  for (let element = document.elementFromPoint(at.x, at.y); element; element = element.parentElement) {
    if (!/auto|scroll/.test(getComputedStyle(element).overflow)) continue;
    const { scrollLeft, scrollTop } = element;
    element.scrollBy(movement);
    if (Math.abs(by.x) > Math.abs(by.y) ? element.scrollLeft !== scrollLeft : element.scrollTop !== scrollTop) return;
  }
  scrollBy(movement);
}

/** A node of which any part is in view stays where it is, as it may be under the pointer. */
export function approach(id: string): void {
  const isInView = (element: Element): boolean => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  const elements = elementsOf([id]);
  if (!elements.some(isInView)) elements[0]?.scrollIntoView({ block: 'center' });
}

export function findText(id: string, texts: string[], at?: Point): TextPlace | undefined {
  const pointed = at && document.elementFromPoint(at.x, at.y);
  const drawn = elementsOf([id]);
  const owner = drawn.find((element) => pointed && element.contains(pointed)) ?? drawn[0];
  if (!owner) return undefined;

  const found: { node: Node; parent: HTMLElement; index: number }[] = [];
  const walker = document.createTreeWalker(owner, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const [index, parent] = [texts.indexOf(node.textContent ?? ''), node.parentElement];
    if (index >= 0 && parent?.checkVisibility() && nodeAround(parent) === owner) found.push({ node, parent, index });
  }
  const chosen = found.find(({ parent }) => parent === pointed) ?? found.sort((a, b) => a.index - b.index)[0];
  if (!chosen) return undefined;

  const range = new Range();
  range.selectNodeContents(chosen.node);
  CSS.highlights.set(HIDDEN_TEXT, new Highlight(range));
  const computed = getComputedStyle(chosen.parent);
  const style = Object.fromEntries(TEXT_STYLES.map((name) => [name, computed[name]])) as TextPlace['style'];
  const wraps = computed.display === 'block' && chosen.parent.childNodes.length === 1;
  const box = boxOf(range);
  // A range is as tall as its glyphs, and a line as tall as its line height.
  box.y -= (Number.parseFloat(computed.lineHeight) - (range.getClientRects()[0]?.height ?? 0)) / 2 || 0;
  if (wraps) {
    const [left, right] = [Number.parseFloat(computed.paddingLeft), Number.parseFloat(computed.paddingRight)];
    const outer = boxOf(chosen.parent);
    Object.assign(box, { x: outer.x + left, width: outer.width - left - right });
  }
  return { index: chosen.index, box, wraps, style };
}

export function showText(): void {
  CSS.highlights.delete(HIDDEN_TEXT);
}

function nodeAround(element: Element | null): HTMLElement | null {
  return element?.closest<HTMLElement>(NODE) ?? null;
}

/** A material may put elements of its own round its children. */
function childrenOf(element: Element): HTMLElement[] {
  return [...element.children].flatMap((child) => (child.matches(NODE) ? (child as HTMLElement) : childrenOf(child)));
}

function measure(element: HTMLElement): NodeBox {
  const box = boxOf(element);
  const inRow = [element.previousElementSibling, element.nextElementSibling].some((sibling) => {
    const other = sibling?.matches(NODE) && boxOf(sibling);
    return other && other.y < box.y + box.height - 1 && box.y < other.y + other.height - 1;
  });
  return { id: element.dataset.nodeId ?? '', box, inRow };
}

function boxOf(drawn: Element | Range): Box {
  const { x, y, width, height } = drawn.getBoundingClientRect();
  return { x, y, width, height };
}
