import { FrameStore } from '@mortise/chat';
import type { Place } from '@mortise/pages';
import type { Box, Point } from '../../frame/editing-protocol.ts';
import type { OpenPage } from '../../pages/open-page.ts';
import { type Cargo, deliver } from '../commands.ts';

/** A press that moves less than this is a click. */
const SLACK = 4;
const SCROLL_EDGE = 32;

/** A place, and how to show it: a box round a parent, or one with no width or height for a line between siblings. */
export interface Drop {
  place: Place;
  box: Box;
}

/** Says where the cargo could land at a point of the window, the likeliest place first. */
export type DropZone = (at: Point, cargo: Cargo) => Drop[] | Promise<Drop[]>;

interface Drag {
  cargo: Cargo;
  at: Point;
  drop?: Drop;
}

/** Drag and drop between the palette, the layers and the canvas. One drag makes one edit, when the person lets go. */
export class Dragging {
  readonly store = new FrameStore<Drag | undefined>(undefined);
  private readonly page: OpenPage;
  private readonly zones = new Map<Element, DropZone>();

  constructor(page: OpenPage) {
    this.page = page;
  }

  /** Answers the function that removes it. */
  addZone(element: Element, zone: DropZone): () => void {
    this.zones.set(element, zone);
    return () => this.zones.delete(element);
  }

  /** Follows a press. If it moves, `pickUp` says what it carries; if not, it is a click. */
  press(start: PointerEvent, pickUp: () => Cargo | undefined | Promise<Cargo | undefined>, onClick?: () => void): void {
    if (start.button !== 0) return;
    const pressed = new AbortController();
    const { signal } = pressed;
    let at = pointOf(start);
    let carried: Promise<Cargo | undefined> | undefined;

    // On every frame and not on every move, because the page may scroll or change under a resting pointer.
    const track = async (cargo: Cargo | undefined): Promise<void> => {
      while (cargo && !signal.aborted) {
        const drop = await this.dropAt(at, cargo);
        if (!signal.aborted) this.store.set({ cargo, at, drop });
        await new Promise(requestAnimationFrame);
      }
    };
    const move = (event: PointerEvent): void => {
      at = pointOf(event);
      if (carried || Math.hypot(at.x - start.clientX, at.y - start.clientY) < SLACK) return;
      carried = Promise.resolve(pickUp());
      carried.then(track);
    };
    const release = async (): Promise<void> => {
      pressed.abort();
      if (!carried) return onClick?.();
      const cargo = await carried;
      const drop = cargo && (await this.dropAt(at, cargo));
      if (cargo && drop) deliver(this.page, cargo, drop.place);
    };
    const cancelOnEscape = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      pressed.abort();
    };
    signal.addEventListener('abort', () => this.store.set(undefined));
    addEventListener('pointermove', move, { signal });
    addEventListener('pointerup', release, { signal });
    addEventListener('pointercancel', () => pressed.abort(), { signal });
    addEventListener('keydown', cancelOnEscape, { signal, capture: true });
  }

  private async dropAt(at: Point, cargo: Cargo): Promise<Drop | undefined> {
    const under = document.elementFromPoint(at.x, at.y);
    const [, zone] = [...this.zones].find(([element]) => element.contains(under)) ?? [];
    return (await zone?.(at, cargo))?.find(({ place }) => this.page.copy.allows(cargo.opsFor(place)));
  }
}

export function pointOf({ clientX, clientY }: { clientX: number; clientY: number }): Point {
  return { x: clientX, y: clientY };
}

/** How far a zone should scroll in this frame: the nearer the pointer is to its top or bottom, the further. */
export function edgeScroll({ top, bottom }: DOMRect, { y }: Point): number {
  return (Math.max(0, y - bottom + SCROLL_EDGE) - Math.max(0, top + SCROLL_EDGE - y)) / 2;
}
