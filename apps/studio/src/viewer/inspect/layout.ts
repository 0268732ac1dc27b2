import type { Finding } from '@mortise/pages';
import { nodeIdAt } from '../../frame/node-elements.ts';

/** The outermost content that passes the frame's edge, unless it is in something that scrolls sideways. */
export function overflowFindings(element: Element): Finding[] {
  const isContent = element.textContent.trim() !== '' || element.matches('img, :has(img, input)');
  const { overflowX, display, textOverflow } = getComputedStyle(element);
  if (!isContent || display === 'none' || element.matches('[aria-hidden="true"], svg')) return [];
  const { left, right } = element.getBoundingClientRect();
  const spills = overflowX === 'visible' && element.childElementCount === 0;
  const edge = Math.max(right, spills ? left + element.scrollWidth : 0);
  const excess = Math.round(edge - innerWidth);
  if (excess > 1 && element.checkVisibility({ visibilityProperty: true })) {
    const detail = `It is ${excess}px too wide for ${innerWidth}px. Remove fixed widths, or let it wrap.`;
    return [{ nodeId: nodeIdAt(element), problem: 'It overflows a phone.', detail }];
  }
  if (overflowX === 'auto' || overflowX === 'scroll' || textOverflow === 'ellipsis') return [];
  return [...element.children].flatMap(overflowFindings);
}

export function unlabelledFields(container: Element): Finding[] {
  const controls = container.querySelectorAll<HTMLInputElement>('input:not([type="hidden"]), select, textarea');
  return [...controls]
    .filter((control) => !control.matches('[aria-label]:not([aria-label=""]), [aria-labelledby], [aria-hidden="true"]'))
    .filter((control) => ![...(control.labels ?? [])].some((label) => /[^\s*]/.test(label.textContent)))
    .map((control) => ({ nodeId: nodeIdAt(control), problem: 'It has no label.' }));
}
