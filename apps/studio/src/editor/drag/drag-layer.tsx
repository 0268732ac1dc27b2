import { nameNode } from '@mortise/pages';
import { type CSSProperties, type ReactNode, useSyncExternalStore } from 'react';
import type { Box } from '../../frame/editing-protocol.ts';
import type { Dragging } from './dragging.ts';

/** What is being dragged, and where it would land. */
export function DragLayer({ dragging: { store } }: { dragging: Dragging }): ReactNode {
  const drag = useSyncExternalStore(store.subscribe, store.getSnapshot);
  const [first, ...others] = drag?.cargo.nodes ?? [];
  if (!drag || !first) return null;
  return (
    <div className="drag-layer" data-allowed={Boolean(drag.drop)}>
      {drag.drop && <div className="drag-target" style={placeAt(drag.drop.box)} />}
      <div className="drag-ghost truncated" style={{ left: drag.at.x, top: drag.at.y }}>
        {nameNode(first)}
        {others.length > 0 && ` +${others.length}`}
      </div>
    </div>
  );
}

export function placeAt({ x, y, width, height }: Box): CSSProperties {
  return { left: x, top: y, width, height };
}
