// Top to bottom, in nested blocks: under a node stand its branches, side by side in the order of its ports, and under
// those the nodes where they meet again. A general layered layout would reorder branches on every edit.
import { own } from '@mortise/agent/documents';
import { sortNodes, type Workflow, type WorkflowNode } from '@mortise/workflows';
import { allPorts, namedPorts } from '../node-types.ts';

export const NODE_HEIGHT = 60;
const NODE_WIDTH = 232;
const PORT_WIDTH = 72;
const GAP = { x: 40, y: 64 };
/** So wide that a lone branch beside a lane stands straight under its port. */
const LANE_WIDTH = NODE_WIDTH / 2 - GAP.x;

export interface Box {
  x: number;
  y: number;
  width: number;
}

export interface Placement extends Box {
  /** The node that it hangs from, and moves with unless a person has placed it. */
  under?: string;
  /** By target, how far from the node's left edge a wire runs down past other nodes. */
  lanes: Map<string, number>;
}

/** A node with all that can be reached only through it. */
interface Block {
  node?: WorkflowNode;
  parent?: Block;
  depth: number;
  /** 0 for a branch of its parent. A block where branches meet is in a row below all that lead to it. */
  row: number;
  rows: Block[][];
  /** For an empty block: the target of the wire that it keeps room for. */
  laneTo?: string;
  width: number;
  height: number;
}

export function layOut(workflow: Workflow): Map<string, Placement> {
  const placements = new Map<string, Placement>();
  const pinned = workflow.nodes.flatMap((node) => (node.position ? { ...node.position, width: widthOf(node) } : []));
  const taken: Box[] = [...pinned];

  function placeRows(block: Block, centre: number, top: number): void {
    const above = block.node && placements.get(block.node.id);
    for (const row of block.rows) {
      let left = centre - rowWidth(row) / 2;
      for (const inner of row) {
        const middle = left + inner.width / 2;
        if (inner.node) place(inner, inner.node, middle, top);
        else if (above && inner.laneTo) above.lanes.set(inner.laneTo, middle - above.x);
        left += inner.width + GAP.x;
      }
      top += rowHeight(row);
    }
  }

  function place(block: Block, node: WorkflowNode, centre: number, y: number): void {
    const width = widthOf(node);
    const box = { width, ...(node.position ?? { x: centre - width / 2, y }) };
    // Blocks never overlap, until a person moves one.
    if (!node.position && pinned.length > 0) taken.push(moveClear(box, taken));
    placements.set(node.id, { ...box, under: block.parent?.node?.id, lanes: new Map() });
    placeRows(block, box.x + width / 2, box.y + NODE_HEIGHT + GAP.y);
  }

  const root = nest(workflow);
  const [first = []] = root.rows;
  // The first trigger stays where it is as the graph grows.
  placeRows(root, (rowWidth(first) - (first[0]?.width ?? 0)) / 2, 0);
  return placements;
}

function widthOf(node: WorkflowNode): number {
  return Math.max(NODE_WIDTH, namedPorts(node).length * PORT_WIDTH);
}

function moveClear(box: Box, taken: Box[]): Box {
  const isInTheWay = ({ x, y, width }: Box): boolean =>
    Math.abs(y - box.y) < NODE_HEIGHT + GAP.y / 2 && x < box.x + box.width && box.x < x + width;
  for (let other = taken.find(isInTheWay); other; other = taken.find(isInTheWay)) box.x = other.x + other.width + GAP.x;
  return box;
}

/** Each node's block goes into that of the last node that every path to it passes. */
function nest({ nodes }: Workflow): Block {
  const root = newBlock({});
  const blocks = new Map<string, Block>();
  const sources = new Map<string, Block[]>();
  for (const node of sortNodes(new Map(nodes.map((each) => [each.id, each]))).order) {
    const from = sources.get(node.id) ?? [];
    const parent = from.length > 0 ? from.reduce(commonBlock) : root;
    const rowAbove = (source: Block): number => (source === parent ? -1 : outTo(parent.depth + 1, source).row);
    const row = Math.max(-1, ...from.map(rowAbove)) + 1;
    const block = newBlock({ node, parent, depth: parent.depth + 1, row });
    blocks.set(node.id, block);
    parent.rows[row] = [...(parent.rows[row] ?? []), block];
    for (const target of followers(node)) sources.set(target, [...(sources.get(target) ?? []), block]);
  }
  for (const block of [...blocks.values()].reverse()) measure(block, blocks);
  return root;
}

function measure(block: Block, blocks: Map<string, Block>): void {
  const node = block.node as WorkflowNode;
  const isBranch = (id: string): boolean => blocks.get(id)?.parent === block && blocks.get(id)?.row === 0;
  const targets = followers(node);
  if (targets.some(isBranch)) {
    block.rows[0] = targets.map(
      (id) => (isBranch(id) && blocks.get(id)) || newBlock({ laneTo: id, width: LANE_WIDTH }),
    );
  }
  // Straight beneath, the way taken on an error would look like the usual one.
  if (namedPorts(node).every((port) => !own(node.next, port)?.length))
    block.rows[0]?.unshift(newBlock({ width: NODE_WIDTH + 2 * GAP.x }));
  block.width = Math.max(widthOf(node), ...block.rows.map(rowWidth));
  block.height = block.rows.reduce((sum, row) => sum + rowHeight(row), NODE_HEIGHT + GAP.y);
}

/** In the order of its ports. */
export function followers(node: WorkflowNode): string[] {
  return [...new Set(allPorts(node).flatMap((port) => own(node.next, port) ?? []))];
}

function newBlock(fields: Partial<Block>): Block {
  return { depth: 0, row: 0, rows: [], width: 0, height: 0, ...fields };
}

function outTo(depth: number, block: Block): Block {
  while (block.parent && block.depth > depth) block = block.parent;
  return block;
}

function commonBlock(one: Block, other: Block): Block {
  let [a, b] = [outTo(other.depth, one), outTo(one.depth, other)];
  while (a !== b && a.parent && b.parent) [a, b] = [a.parent, b.parent];
  return a;
}

function rowWidth(row: Block[]): number {
  return row.reduce((sum, { width }) => sum + width + GAP.x, -GAP.x);
}

function rowHeight(row: Block[]): number {
  return Math.max(0, ...row.map(({ height }) => height));
}
