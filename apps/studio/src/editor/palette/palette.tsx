import type { Material } from '@mortise/pages';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { OpenPage } from '../../pages/open-page.ts';
import { usePageState } from '../../pages/use-page-state.ts';
import { addMaterial, arriving } from '../commands.ts';
import type { Dragging } from '../drag/dragging.ts';
import { starterNode } from '../new-nodes.ts';
import { useEditorText } from '../phrases.ts';
import { MaterialIcon } from './material-icon.tsx';

interface PaletteProps {
  page: OpenPage;
  dragging: Dragging;
  /** Each new value but 0 puts the focus in the search box. */
  searches: number;
  /** The person is done with the search box. */
  onLeave(): void;
}

/** Every material of the catalog, to drag onto the page or to add at the selection. */
export function Palette({ page, dragging, searches, onLeave }: PaletteProps): ReactNode {
  const phrases = useEditorText();
  const [query, setQuery] = useState('');
  const search = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (searches > 0) search.current?.focus();
  }, [searches]);

  // The catalog arrives with the page.
  usePageState(page);
  const { catalog } = page.copy;
  const wanted = query.trim().toLowerCase();
  const labelOf = ({ name }: Material): string => (!catalog.isForeign && phrases.materials[name]) || name;
  const rank = (material: Material): number =>
    `${labelOf(material)} ${material.name} ${material.description}`.toLowerCase().indexOf(wanted);
  const found = catalog.materials.filter((material) => rank(material) >= 0).sort((a, b) => rank(a) - rank(b));

  return (
    <div className="palette">
      <input
        ref={search}
        className="field"
        type="search"
        aria-label={phrases.search}
        placeholder={phrases.search}
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing || !['Enter', 'Escape'].includes(event.key)) return;
          event.preventDefault();
          if (event.key === 'Enter' && wanted && found[0]) addMaterial(page, found[0]);
          setQuery('');
          onLeave();
        }}
      />
      {found.length === 0 && <p className="panel-note">{phrases.noMatch}</p>}
      <div className="palette-tiles">
        {found.map((material) => (
          <button
            key={material.name}
            type="button"
            title={material.description}
            onPointerDown={(event) =>
              dragging.press(event.nativeEvent, () => arriving([starterNode(material, catalog)]))
            }
            onClick={() => addMaterial(page, material)}
          >
            <MaterialIcon name={material.name} />
            <span className="truncated">{labelOf(material)}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
