import { ERROR_PORT } from '@mortise/workflows';
import { BaseEdge, type EdgeProps, getSmoothStepPath, Position } from '@xyflow/react';
import { memo, type ReactNode } from 'react';
import { PORT_SIZE, type WireEdge } from './elements.ts';

/** How far from a node a wire turns. */
const TURN = 26;
const CORNERS = { borderRadius: 12, offset: 12, targetPosition: Position.Top };

/** A wire keeps to its own column, or to the lane that the layout left for it, and turns just above its target. */
function WirePath({ sourceX, sourceY, sourcePosition, targetX, targetY, data }: EdgeProps<WireEdge>): ReactNode {
  const isError = data?.wire.port === ERROR_PORT;
  const port = isError
    ? { sourceX: sourceX - PORT_SIZE / 2, sourceY, sourcePosition }
    : { sourceX, sourceY: sourceY - PORT_SIZE / 2, sourcePosition };
  const end = { targetX, targetY: targetY - 2, centerY: targetY > sourceY + TURN ? targetY - TURN : undefined };
  const lane = { x: port.sourceX + (data?.lane ?? 0), y: port.sourceY + (isError ? 3 : 2) * TURN };
  const legs =
    data?.lane === undefined || targetY < lane.y + 2 * TURN
      ? [{ ...port, ...end }]
      : [
          { ...port, targetX: lane.x, targetY: lane.y, centerY: lane.y - 14 },
          { sourceX: lane.x, sourceY: lane.y, sourcePosition: Position.Bottom, ...end },
        ];
  const arrow = `M${targetX - 4} ${targetY - 7}l4 5l4 -5`;
  const path = legs.map((leg) => getSmoothStepPath({ ...CORNERS, ...leg })[0]).join('') + arrow;
  return <BaseEdge path={path} data-taken={data?.isTaken} data-error={isError} interactionWidth={16} />;
}

export const Wire = memo(WirePath);
