import { type ReactNode, type RefObject, useEffect, useState } from 'react';
import { Choice } from '../controls/choice.tsx';
import type { OpenPage } from '../pages/open-page.ts';
import { isBlank } from '../pages/page-state.ts';
import { selectedRoots } from './commands.ts';
import { DragLayer } from './drag/drag-layer.tsx';
import type { Dragging } from './drag/dragging.ts';
import { LayerTree } from './layers/layer-tree.tsx';
import { Palette } from './palette/palette.tsx';
import { useEditorText } from './phrases.ts';
import { PropertyPanel } from './properties/property-panel.tsx';
import type { SurfaceHandle } from './surface/surface.tsx';
import { useShortcuts } from './use-shortcuts.ts';
import './editor.css';
import './properties/properties.css';

interface EditorPanelsProps {
  page: OpenPage;
  dragging: Dragging;
  /** Keys count while the focus is in here. */
  area: RefObject<HTMLElement | null>;
  surface: RefObject<SurfaceHandle | null>;
}

/** All that editing by hand puts round the page: the layers, the palette, the properties and the keys. */
export function EditorPanels({ page, dragging, area, surface }: EditorPanelsProps): ReactNode {
  const phrases = useEditorText();
  const [tab, setTab] = useState<'layers' | 'insert'>(() => (isBlank(page.copy.page) ? 'insert' : 'layers'));
  const [searches, setSearches] = useState(0);
  useEffect(() => {
    if (tab === 'layers') setSearches(0);
  }, [tab]);
  useShortcuts(page, area, {
    enter: () => surface.current?.editText(selectedRoots(page)[0]?.id ?? ''),
    '/': () => {
      setTab('insert');
      setSearches(searches + 1);
    },
  });
  return (
    <>
      <section className="panel structure" aria-label={phrases.structure}>
        <header>
          <Choice
            label={phrases.structure}
            value={tab}
            onChange={setTab}
            options={[
              { value: 'layers', label: phrases.layers },
              { value: 'insert', label: phrases.insert },
            ]}
          />
        </header>
        {tab === 'layers' ? (
          <LayerTree {...{ page, dragging }} />
        ) : (
          <Palette {...{ page, dragging, searches }} onLeave={() => surface.current?.focus()} />
        )}
      </section>
      <PropertyPanel page={page} />
      <DragLayer dragging={dragging} />
    </>
  );
}
