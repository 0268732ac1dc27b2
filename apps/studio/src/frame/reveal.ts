import { elementsOf } from './node-elements.ts';

/** Scrolls to the first of the nodes and flashes them all. */
export function reveal(ids: string[]): void {
  const elements = elementsOf(ids);
  const [first] = elements;
  // As the browser's find does, which opens the tab that it is in.
  first?.dispatchEvent(new Event('beforematch', { bubbles: true }));
  first?.scrollIntoView({ block: first.offsetHeight > innerHeight ? 'start' : 'center' });
  for (const element of elements) {
    const outline = ['3px solid #2f7df6', '3px solid #2f7df6', '3px solid transparent'];
    element.animate({ outline, outlineOffset: ['-1px', '-1px'] }, 1600);
  }
}
