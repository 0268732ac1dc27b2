import type { Hit, NodeBox, Point } from '../../frame/editing-protocol.ts';
import type { Drop } from '../drag/dragging.ts';

/** This near to a container's edge, a drop goes beside it and not into it. */
const EDGE = 8;

/** Among the children of the node at a point, or failing that beside it, or beside a node round it. */
export function dropsAt(at: Point, { path, near }: Hit): Drop[] {
  const [innermost] = path;
  if (!innermost) return [];
  const outward = path.slice(0, -1).map((node) => beside(node, at));
  if (path.length > 1 && isAtEdge(innermost, at)) return outward;
  return [near ? beside(near, at) : { place: { parent: innermost.id }, box: innermost.box }, ...outward];
}

function beside({ id, box, inRow }: NodeBox, at: Point): Drop {
  const [axis, size] = axisOf(inRow);
  const isAfter = at[axis] > box[axis] + box[size] / 2;
  const line = { ...box, [axis]: box[axis] + (isAfter ? box[size] : 0), [size]: 0 };
  return { place: isAfter ? { after: id } : { before: id }, box: line };
}

function isAtEdge({ box, inRow }: NodeBox, at: Point): boolean {
  const [axis, size] = axisOf(inRow);
  return Math.min(at[axis] - box[axis], box[axis] + box[size] - at[axis]) < EDGE;
}

function axisOf(inRow: boolean): ['x', 'width'] | ['y', 'height'] {
  return inRow ? ['x', 'width'] : ['y', 'height'];
}
