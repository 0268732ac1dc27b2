import { History, Monitor, Redo2, Smartphone, Tablet, Undo2, X } from 'lucide-react';
import { type ReactNode, useSyncExternalStore } from 'react';
import { canEdit } from '../accounts/standing.ts';
import { IconButton, Spinner } from '../controls/buttons.tsx';
import { Choice } from '../controls/choice.tsx';
import { useEditorText } from '../editor/phrases.ts';
import type { OpenPage } from '../pages/open-page.ts';
import { usePageState } from '../pages/use-page-state.ts';
import { useText } from '../preferences/preferences.ts';
import { PageActions } from '../publishing/page-actions.tsx';

export type Device = 'desktop' | 'tablet' | 'phone';
export type Mode = 'edit' | 'preview';

interface CanvasBarProps {
  page: OpenPage;
  mode: Mode;
  device: Device;
  zoom: number;
  isDrafting: boolean;
  onMode(mode: Mode): void;
  onDevice(device: Device): void;
  onHistory(): void;
}

export function CanvasBar(props: CanvasBarProps): ReactNode {
  const { page, mode, device, zoom, isDrafting, onMode, onDevice, onHistory } = props;
  const [text, phrases] = [useText(), useEditorText()];
  const { edits } = page;
  const { done, undone, isStalled } = useSyncExternalStore(edits.store.subscribe, edits.store.getSnapshot);
  const { changed } = usePageState(page);
  const activity = isStalled ? phrases.stalled : isDrafting && text.canvas.drafting;
  return (
    <header className="bar canvas-bar">
      <div>
        {canEdit() && (
          <Choice
            label={phrases.mode}
            value={mode}
            onChange={onMode}
            options={[
              { value: 'edit', label: phrases.edit },
              { value: 'preview', label: phrases.preview },
            ]}
          />
        )}
        {activity && (
          <span className="canvas-activity">
            <Spinner />
            {activity}
          </span>
        )}
        {!activity && changed.length > 0 && (
          <button
            type="button"
            className="canvas-changed"
            title={phrases.clearChanged}
            onClick={() => page.clearChanged()}
          >
            {phrases.changed(changed.length)}
            <X />
          </button>
        )}
      </div>
      <Choice
        label={text.canvas.width}
        value={device}
        onChange={onDevice}
        options={[
          { value: 'desktop', label: text.canvas.desktop, symbol: <Monitor /> },
          { value: 'tablet', label: phrases.tablet, symbol: <Tablet /> },
          { value: 'phone', label: text.canvas.phone, symbol: <Smartphone /> },
        ]}
      />
      <div>
        <span className="canvas-zoom">{Math.round(zoom * 100)}%</span>
        {mode === 'edit' && (
          <>
            <IconButton icon={Undo2} label={phrases.undo} disabled={done.length === 0} onClick={() => edits.undo()} />
            <IconButton icon={Redo2} label={phrases.redo} disabled={undone.length === 0} onClick={() => edits.redo()} />
          </>
        )}
        <IconButton icon={History} label={text.history.title} onClick={onHistory} />
        <PageActions page={page} />
      </div>
    </header>
  );
}
