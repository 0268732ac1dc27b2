import { type RefObject, useEffect, useEffectEvent } from 'react';
import type { OpenPage } from '../pages/open-page.ts';
import {
  copyText,
  cut,
  duplicate,
  nudge,
  paste,
  remove,
  selectNeighbour,
  selectSiblings,
  toggleLock,
} from './commands.ts';

type Shortcuts = Record<string, (page: OpenPage) => void>;

const SHORTCUTS: Shortcuts = {
  'mod+z': (page) => page.edits.undo(),
  'mod+shift+z': (page) => page.edits.redo(),
  'mod+y': (page) => page.edits.redo(),
  'mod+d': duplicate,
  'mod+a': selectSiblings,
  'mod+shift+l': toggleLock,
  delete: remove,
  backspace: remove,
  escape: (page) => page.select([]),
  arrowup: (page) => selectNeighbour(page, 'previous'),
  arrowdown: (page) => selectNeighbour(page, 'next'),
  arrowleft: (page) => selectNeighbour(page, 'out'),
  arrowright: (page) => selectNeighbour(page, 'in'),
  'alt+arrowup': (page) => nudge(page, 'previous'),
  'alt+arrowdown': (page) => nudge(page, 'next'),
  'alt+arrowleft': (page) => nudge(page, 'out'),
  'alt+arrowright': (page) => nudge(page, 'in'),
};

type Keys = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/** Such as `mod+shift+z`, where `mod` is Ctrl or ⌘. Shift is left out where it only serves to type a symbol. */
export function chordOf({ key = '', ctrlKey, metaKey, altKey, shiftKey }: Keys): string {
  const modifiers = [(ctrlKey || metaKey) && 'mod', altKey && 'alt', shiftKey && /^[a-z]/i.test(key) && 'shift'];
  return [...modifiers, key.toLowerCase()].filter(Boolean).join('+');
}

/** The keys and the clipboard, while the focus is in `area` or nowhere, and not in a control that needs them. */
export function useShortcuts(page: OpenPage, area: RefObject<HTMLElement | null>, more: Shortcuts): void {
  const handle = useEffectEvent((event: KeyboardEvent | ClipboardEvent): void => {
    const focused = document.activeElement;
    const isOurs = focused === document.body ? getSelection()?.isCollapsed : area.current?.contains(focused);
    if (
      !isOurs ||
      event.defaultPrevented ||
      focused?.matches('textarea, input:not([type=radio], [type=checkbox], [type=color])')
    )
      return;

    if (event instanceof KeyboardEvent) {
      const chord = chordOf(event);
      const shortcut = more[chord] ?? SHORTCUTS[chord];
      const needsPlainKeys = focused?.matches(chord === 'enter' ? 'input, select, button, summary' : 'input, select');
      if (!shortcut || (needsPlainKeys && !chord.startsWith('mod'))) return;
      shortcut(page);
    } else if (event.type === 'paste') {
      paste(page, event.clipboardData?.getData('text/plain') ?? '');
    } else {
      const markup = copyText(page);
      if (!markup) return;
      event.clipboardData?.setData('text/plain', markup);
      if (event.type === 'cut') cut(page);
    }
    event.preventDefault();
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['keydown', 'copy', 'cut', 'paste'] as const) addEventListener(type, handle, listening);
    return () => listening.abort();
  }, []);
}
