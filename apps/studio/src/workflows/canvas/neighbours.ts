import type { Workflow } from '@mortise/workflows';
import { type Box, followers } from './layout.ts';

export type Direction = { x: number; y: number };

export const ARROWS: Record<string, Direction> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

/** Where an arrow key leads: up or down a wire if there is one, and else to the nearest node on that side. */
export function neighbour(
  { nodes }: Workflow,
  layout: Map<string, Box>,
  id: string | undefined,
  { x, y }: Direction,
): string | undefined {
  const [node, from] = [nodes.find((each) => each.id === id), layout.get(id ?? '')];
  if (!node || !from) return layout.keys().next().value;
  const wired =
    y > 0
      ? followers(node)
      : y < 0
        ? nodes.filter((each) => followers(each).includes(node.id)).map((each) => each.id)
        : [];
  const ranked = (wired.length > 0 ? wired : [...layout.keys()]).flatMap((other) => {
    const box = layout.get(other) ?? from;
    const [right, down] = [box.x - from.x, box.y - from.y];
    const [ahead, aside] = [right * x + down * y, Math.abs(right * y + down * x)];
    return ahead > 0 || wired.length > 0 ? { other, distance: wired.length > 0 ? ahead : ahead + 4 * aside } : [];
  });
  return ranked.sort((a, b) => a.distance - b.distance)[0]?.other;
}
