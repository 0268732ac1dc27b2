import { type RefObject, useEffect, useEffectEvent, useRef } from 'react';

const EVENTS = ['keydown', 'copy', 'cut', 'paste'];

/** Keys with Ctrl or ⌘, while the focus is in the element that gets the ref, or nowhere, as it is once a row has gone. */
export function useShortcuts(
  actionFor: (key: string, shift: boolean) => (() => void) | undefined,
): RefObject<HTMLElement | null> {
  const area = useRef<HTMLElement>(null);
  const handle = useEffectEvent((event: Event): void => {
    const focused = document.activeElement;
    const isNowhere = focused === document.body;
    // The canvas underneath would take these for its own selection.
    if (isNowhere) event.stopPropagation();
    if (!(event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey))) return;
    if (!isNowhere && (!area.current?.contains(focused) || focused?.closest('dialog, .field:not(select)'))) return;
    const action = actionFor(event.key.toLowerCase(), event.shiftKey);
    if (action) event.preventDefault();
    action?.();
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of EVENTS) addEventListener(type, handle, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
  return area;
}
