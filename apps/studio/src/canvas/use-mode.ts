import { useEffect, useState } from 'react';
import { canEdit } from '../accounts/standing.ts';
import { chordOf } from '../editor/use-shortcuts.ts';
import type { Mode } from './canvas-bar.tsx';

const KEY = 'mortise.mode';

/** Edit or Preview. It lasts through a reload, and Ctrl+E or ⌘E switches it. */
export function useMode(): [Mode, (mode: Mode) => void] {
  const [mode, setMode] = useState<Mode>(() => (sessionStorage.getItem(KEY) === 'edit' ? 'edit' : 'preview'));
  useEffect(() => {
    sessionStorage.setItem(KEY, mode);
    const onKeyDown = (event: KeyboardEvent): void => {
      if (chordOf(event) !== 'mod+e') return;
      event.preventDefault();
      // Leaving a field is what saves the text typed in it.
      if (document.activeElement?.matches('.text-editor, .property-input'))
        (document.activeElement as HTMLElement).blur();
      setMode(mode === 'edit' ? 'preview' : 'edit');
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [mode]);
  return [canEdit() ? mode : 'preview', setMode];
}
