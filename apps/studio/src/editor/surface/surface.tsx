import {
  type PointerEvent,
  type ReactNode,
  type Ref,
  type RefObject,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useRef,
  useState,
} from 'react';
import type { FrameHandle } from '../../canvas/page-frame.tsx';
import type { Box, Point } from '../../frame/editing-protocol.ts';
import type { OpenPage } from '../../pages/open-page.ts';
import { type Cargo, moving, selectedRoots, toggleSelected } from '../commands.ts';
import { placeAt } from '../drag/drag-layer.tsx';
import { type Dragging, type Drop, edgeScroll, pointOf } from '../drag/dragging.ts';
import { useEditorText } from '../phrases.ts';
import { askHit, askText } from './ask-frame.ts';
import { dropsAt } from './canvas-drops.ts';
import { textsOf } from './node-texts.ts';
import { type EditedText, TextEditor } from './text-editor.tsx';

export interface SurfaceHandle {
  focus(): void;
  editText(id: string): void;
}

interface SurfaceProps {
  page: OpenPage;
  frame: RefObject<FrameHandle | null>;
  dragging: Dragging;
  zoom: number;
  ref: Ref<SurfaceHandle>;
}

/** Covers the frame while the page is edited, so that every gesture is the studio's own. It is scaled like the frame. */
export function Surface({ page, frame, dragging, zoom, ref }: SurfaceProps): ReactNode {
  const phrases = useEditorText();
  const element = useRef<HTMLDivElement>(null);
  const [hovered, setHovered] = useState<Box>();
  const [gutter, setGutter] = useState(0);
  const [edited, setEdited] = useState<EditedText>();
  const [scrolls, setScrolls] = useState(0);

  const bounds = (): DOMRect => element.current?.getBoundingClientRect() ?? new DOMRect();
  const inFrame = ({ x, y }: Point): Point => ({ x: (x - bounds().x) / zoom, y: (y - bounds().y) / zoom });
  const focus = (): void => element.current?.focus();

  /** The committed nodes at a point of the window, the innermost first. */
  async function nodesAt(at: Point): Promise<{ id: string; box: Box }[]> {
    const hit = await askHit(frame.current, inFrame(at));
    if (hit) setGutter(hit.gutter);
    return hit?.path.filter(({ id }) => page.copy.position(id)) ?? [];
  }

  function scroll(at: Point, x: number, y: number): void {
    frame.current?.post({ type: 'scroll', at: inFrame(at), by: { x: x / zoom, y: y / zoom } });
    setHovered(undefined);
    if (edited) setScrolls(scrolls + 1);
  }

  async function editText(id: string | undefined, at?: Point): Promise<void> {
    const node = id === undefined ? undefined : page.copy.node(id);
    if (!node) return;
    const texts = textsOf(node, page.copy.catalog);
    const strings = texts.map(({ text }) => text);
    const place = await askText(frame.current, node.id, strings, at && inFrame(at));
    const text = place && texts[place.index];
    if (text) setEdited({ ...text, id: node.id, place });
  }
  useImperativeHandle(ref, () => ({ focus, editText }));

  const dropsFor = useEffectEvent(async (at: Point, cargo: Cargo): Promise<Drop[]> => {
    const origin = bounds();
    const distance = edgeScroll(origin, at);
    if (distance !== 0) scroll(at, 0, distance);
    const hit = await askHit(frame.current, inFrame(at));
    const isCarried = (node?: { id: string }): boolean => cargo.nodes.some(({ id }) => id === node?.id);
    if (!hit || [...hit.path, hit.near].some(isCarried)) return [];
    return dropsAt(inFrame(at), hit).map(({ place, box }) => ({ place, box: inWindow(box, origin, zoom) }));
  });
  useEffect(() => dragging.addZone(element.current as Element, dropsFor), [dragging]);

  function onPointerDown(event: PointerEvent): void {
    if (event.target !== element.current) return;
    const under = nodesAt(pointOf(event));
    const adds = event.shiftKey || event.metaKey || event.ctrlKey;
    const pickUp = async (): Promise<Cargo | undefined> => {
      const ids = (await under).map(({ id }) => id);
      // A finger scrolls.
      if (event.pointerType === 'touch' || ids.length === 0) return undefined;
      if (!ids.some((id) => page.store.state.selection.includes(id))) page.select(ids.slice(0, 1));
      const nodes = selectedRoots(page);
      // The frame said what was pressed, and must not be able to take a node out from under its lock.
      return nodes.some(({ id, locked }) => !locked && page.copy.lockOver(id)) ? undefined : moving(nodes);
    };
    dragging.press(event.nativeEvent, pickUp, async () => {
      const [node] = await under;
      if (node && adds) toggleSelected(page, node.id);
      else page.select(node ? [node.id] : []);
    });
    setHovered(undefined);
  }

  async function onPointerMove(event: PointerEvent): Promise<void> {
    if (event.pointerType === 'touch') scroll(pointOf(event), -event.movementX, -event.movementY);
    else if (event.buttons === 0) setHovered((await nodesAt(pointOf(event)))[0]?.box);
  }

  return (
    <div
      ref={element}
      className="surface"
      role="application"
      aria-label={phrases.surface}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the canvas is worked by keyboard.
      tabIndex={0}
      // The page's scroll bar is left uncovered.
      style={{ width: `calc(100% / ${zoom} - ${gutter}px)` }}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onWheel={(event) => scroll(pointOf(event), event.deltaX, event.deltaY)}
      onDoubleClick={async (event) => edited ?? editText((await nodesAt(pointOf(event)))[0]?.id, pointOf(event))}
    >
      {hovered && !edited && <div className="surface-hover" style={placeAt(hovered)} />}
      {edited && <TextEditor {...{ page, frame, edited, scrolls }} onClose={() => setEdited(undefined)} />}
    </div>
  );
}

/** Cut off at the surface's edges. */
function inWindow({ x, y, width, height }: Box, { left, right, top, bottom }: DOMRect, zoom: number): Box {
  const across = (value: number): number => Math.min(Math.max(left + value * zoom, left), right);
  const down = (value: number): number => Math.min(Math.max(top + value * zoom, top), bottom);
  return { x: across(x), y: down(y), width: across(x + width) - across(x), height: down(y + height) - down(y) };
}
