/** Input past one of these is refused at once. Below them, time and memory grow linearly. */
export const limits = {
  /** Nodes in a page. */
  nodes: 50_000,
  /** Levels of nodes, one inside another. */
  depth: 100,
  /** Levels of arrays and objects in a file or a batch. */
  jsonDepth: 500,
  /** Operations in a batch. */
  operations: 5_000,
  /** Characters of markup in one operation. */
  markupLength: 4_000_000,
  /** Characters in a page file. */
  fileLength: 50_000_000,
} as const;
