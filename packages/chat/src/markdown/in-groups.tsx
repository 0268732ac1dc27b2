import { memo, type ReactNode } from 'react';

const GROUP_SIZE = 16;

type Render<Item> = (item: Item, index: number) => ReactNode;

/**
 * Draws a list that grows at its end, in boxes of a few items. A box whose items keep their identity is not
 * rendered, laid out or painted again, so a delta costs little more in a long answer than in a short one.
 */
export function inGroups<Item>(items: readonly Item[], element: 'div' | 'span', render: Render<Item>): ReactNode {
  return Array.from({ length: Math.ceil(items.length / GROUP_SIZE) }, (_, index) => (
    <Group
      key={index}
      element={element}
      items={items.slice(index * GROUP_SIZE, (index + 1) * GROUP_SIZE)}
      render={render as Render<unknown>}
    />
  ));
}

const Group = memo(
  ({
    element: Element,
    items,
    render,
  }: {
    element: 'div' | 'span';
    items: unknown[];
    render: Render<unknown>;
  }): ReactNode => <Element className="mortise-group">{items.map(render)}</Element>,
  (a, b) => a.items.length === b.items.length && a.items.every((item, index) => item === b.items[index]),
);
