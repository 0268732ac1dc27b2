import type { Place } from '@mortise/pages';
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from 'react';
import { useSize } from '../../canvas/use-size.ts';
import type { Point } from '../../frame/editing-protocol.ts';
import type { OpenPage } from '../../pages/open-page.ts';
import { usePageState } from '../../pages/use-page-state.ts';
import { type Cargo, moving, selectedRoots, toggleLock, toggleSelected } from '../commands.ts';
import { type Dragging, type Drop, edgeScroll, pointOf } from '../drag/dragging.ts';
import { useEditorText } from '../phrases.ts';
import { chordOf } from '../use-shortcuts.ts';
import { INDENT, LayerRow, ROW_HEIGHT } from './layer-row.tsx';
import { rowsOf } from './rows.ts';

/** Rows drawn beyond each end of the view. */
const OVERSCAN = 6;

/** The page's nodes as a tree. Only the rows in view are drawn. */
export function LayerTree({ page, dragging }: { page: OpenPage; dragging: Dragging }): ReactNode {
  const phrases = useEditorText();
  const { page: root, selection, changed } = usePageState(page);
  const tree = useRef<HTMLDivElement>(null);
  const { height } = useSize(tree);
  const [scrolled, setScrolled] = useState(0);
  const [open, setOpen] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => rowsOf(root, open), [root, open]);
  const active = rows.findIndex(({ node }) => node.id === selection.at(-1));

  useEffect(() => {
    const above = selection.flatMap((id) => page.copy.ancestors(id));
    setOpen((open) => (above.every((id) => open.has(id)) ? open : new Set([...open, ...above])));
  }, [page, selection]);
  useEffect(() => {
    const view = tree.current;
    if (!view || active < 0) return;
    const top = active * ROW_HEIGHT;
    view.scrollTop = Math.min(top, Math.max(view.scrollTop, top + ROW_HEIGHT - view.clientHeight));
  }, [active]);

  function toggle(id: string): void {
    const next = new Set(open);
    if (!next.delete(id)) next.add(id);
    setOpen(next);
  }

  /** The index of the row at a point, with a fraction for how far down the row it is. */
  function indexAt({ y }: Point): number {
    const view = tree.current as HTMLElement;
    return (y - view.getBoundingClientRect().top + view.scrollTop) / ROW_HEIGHT;
  }

  const dropsFor = useEffectEvent((at: Point): Drop[] => {
    const view = tree.current as HTMLElement;
    const bounds = view.getBoundingClientRect();
    view.scrollTop += edgeScroll(bounds, at);
    const index = Math.min(Math.floor(indexAt(at)), rows.length);
    const drop = (place: Place, level: number, below: number, height = 0): Drop => {
      const indent = 8 + level * INDENT;
      const y = bounds.top + (index + below) * ROW_HEIGHT - view.scrollTop;
      return { place, box: { x: bounds.left + indent, y, width: view.clientWidth - indent - 6, height } };
    };
    const { node, level = 1, isOpen } = rows[index] ?? {};
    if (!node) return [drop({ parent: root.id }, level, 0)];
    const depth = indexAt(at) - index;
    // The line under an open row is above its first child.
    const below = isOpen
      ? drop({ before: rows[index + 1]?.node.id }, level + 1, 1)
      : drop({ after: node.id }, level, 1);
    const beside = depth < 0.5 ? drop({ before: node.id }, level, 0) : below;
    return depth > 0.25 && depth < 0.75 ? [drop({ parent: node.id }, 0, 0, ROW_HEIGHT), beside] : [beside];
  });
  useEffect(() => dragging.addZone(tree.current as Element, dropsFor), [dragging]);

  function onPointerDown(event: PointerEvent): void {
    if (event.target === tree.current || (event.target as Element).closest('button')) return;
    const index = Math.floor(indexAt(pointOf(event)));
    const id = rows[index]?.node.id;
    if (id === undefined) return;
    const pickUp = (): Cargo => {
      if (!selection.includes(id)) page.select([id]);
      return moving(selectedRoots(page));
    };
    dragging.press(event.nativeEvent, pickUp, () => {
      const range = rows.slice(Math.min(active, index), Math.max(active, index) + 1).map(({ node }) => node.id);
      if (event.metaKey || event.ctrlKey) toggleSelected(page, id);
      else page.select(event.shiftKey && active >= 0 ? range : [id]);
    });
  }

  /** Any other key means the same here as on the canvas. */
  function onKeyDown(event: KeyboardEvent): void {
    const chord = chordOf(event);
    const latest = page.store.state.selection;
    const from = rows.findIndex(({ node }) => node.id === latest.at(-1));
    const step = { arrowup: from - 1, arrowdown: from + 1, home: 0, end: rows.length - 1 }[chord.replace('shift+', '')];
    const row = rows[step ?? from];
    if (step !== undefined) {
      if (row) page.select([...(event.shiftKey ? latest.filter((id) => id !== row.node.id) : []), row.node.id]);
    } else if (row?.isOpen !== undefined && chord === (row.isOpen ? 'arrowleft' : 'arrowright')) toggle(row.node.id);
    else return;
    event.preventDefault();
  }

  const first = Math.max(0, scrolled - OVERSCAN);
  return (
    <div
      ref={tree}
      className="layers"
      role="tree"
      tabIndex={0}
      aria-label={phrases.layers}
      aria-multiselectable
      aria-activedescendant={active < 0 ? undefined : `layer-${active}`}
      onScroll={(event) => setScrolled(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
    >
      {rows.length === 0 && <p className="panel-note">{phrases.noLayers}</p>}
      <div style={{ height: rows.length * ROW_HEIGHT }}>
        {rows.slice(first, scrolled + Math.ceil(height / ROW_HEIGHT) + OVERSCAN).map((row, offset) => (
          <LayerRow
            key={row.node.id}
            row={row}
            index={first + offset}
            isSelected={selection.includes(row.node.id)}
            isChanged={changed.includes(row.node.id)}
            onToggle={() => toggle(row.node.id)}
            onLock={() => toggleLock(page, [row.node])}
          />
        ))}
      </div>
    </div>
  );
}
