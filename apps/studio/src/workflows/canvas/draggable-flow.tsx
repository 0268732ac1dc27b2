import { type NodeChangeset, ReactFlow, type ReactFlowProps, type XYPosition } from '@xyflow/react';
import { type ReactNode, useMemo, useState } from 'react';
import type { CardNode, WireEdge } from './elements.ts';

export type Places = Map<string, XYPosition>;

interface DraggableFlowProps extends ReactFlowProps<CardNode, WireEdge> {
  nodes: CardNode[];
  /** The nodes stay where they were let go until it settles. */
  onPlaced(places: Places): Promise<void>;
}

/**
 * Holds the places of nodes while they are dragged. If the parent did, each step would make its handlers anew, and
 * React Flow would draw every node and wire again.
 */
export function DraggableFlow({ nodes: resting, onPlaced, ...props }: DraggableFlowProps): ReactNode {
  const [dragged, setDragged] = useState<Places>();
  const nodes = useMemo(
    () =>
      resting.map((card) => (dragged?.has(card.id) ? { ...card, position: dragged.get(card.id) as XYPosition } : card)),
    [resting, dragged],
  );
  const [isHeld, setIsHeld] = useState(false);

  function onNodesChange(changes: NodeChangeset<CardNode>): void {
    const moves = changes.getByType('position');
    const held = moves.filter(({ dragging }) => dragging);
    if (moves.length > 0) setIsHeld(held.length > 0);
    if (held.length > 0) setDragged(new Map(held.map(({ id, position }) => [id, position as XYPosition])));
    props.onNodesChange?.(changes);
  }

  async function drop(moved: CardNode[]): Promise<void> {
    setIsHeld(false);
    await onPlaced(new Map(moved.map(({ id, position }) => [id, position])));
    // The edit is published on the next frame, and until then the node would jump back.
    requestAnimationFrame(() => setDragged(undefined));
  }

  return (
    <>
      <ReactFlow {...props} {...{ nodes, onNodesChange }} onNodeDragStop={(_event, _node, moved) => drop(moved)} />
      {isHeld && <div className="drag-cover" />}
    </>
  );
}
