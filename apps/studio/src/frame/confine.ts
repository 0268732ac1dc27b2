import { elementsOf } from './node-elements.ts';

/** WebRTC opens connections that no content security policy governs. Call before any page code runs. */
export function removePeerConnections(): void {
  for (const name of Object.getOwnPropertyNames(window)) {
    if (/^(webkit|moz)?RTC/.test(name)) Reflect.deleteProperty(window, name);
  }
}

/** No link is followed. One within the page scrolls, and any other is reported. */
export function interceptLinks(onNavigate: (href: string) => void, onAnchor?: () => void): void {
  function intercept(event: MouseEvent): void {
    const href = event.target instanceof Element && event.target.closest('a[href]')?.getAttribute('href');
    if (typeof href !== 'string') return;
    event.preventDefault();
    if (event.type !== 'click') return;
    if (href.startsWith('#')) onAnchor?.();
    const target = href.startsWith('#') ? findTarget(href.slice(1)) : undefined;
    if (target) target.scrollIntoView();
    else if (href === '#' || href === '#top') scrollTo({ top: 0 });
    else onNavigate(href);
  }
  addEventListener('click', intercept, { capture: true });
  addEventListener('auxclick', intercept, { capture: true });
}

/** A node's id serves as well as its anchor, because that is how a link target is written in HTML. */
function findTarget(name: string): HTMLElement | undefined {
  return document.getElementById(name) ?? elementsOf([name])[0];
}
